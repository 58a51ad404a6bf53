<!-- @component The total error after each change, found by learning again. -->
<script lang="ts">
  import type { Change } from "zeroshot-lab";
  import Bars, { type Bar } from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import { getApp } from "../state/app.js";
  import { short } from "../words.js";
  import { CHANGES, conclusion } from "./conclusion.js";
  import type { Remedies } from "./remedies.svelte.js";

  const { remedies, details }: { remedies: Remedies; details: string[] } = $props();
  const { address } = getApp();
  const { comparison } = $derived(remedies);

  const better = $derived.by(() => {
    if (address.reading.abilities.has_scenes) return "leave out the answer half as often";
    return address.isFinite ? "name the label half of the time" : "move θ halfway to 1";
  });

  $effect(() => {
    remedies.isShown = true;
    return () => (remedies.isShown = false);
  });

  function bar(name: Change): Bar {
    const found = comparison?.results.find(({ change }) => change === name);
    const common: Bar = { name, label: CHANGES[name], value: found?.mean };
    if (!found) return comparison ? { ...common, text: "too large to run" } : common;
    const error = short(Number(found.standard_error.toPrecision(1)));
    const text = Number.isNaN(found.mean) ? "diverged" : `${short(found.mean)} ± ${error}`;
    return { ...common, text, look: name === "nothing" ? "main" : undefined };
  }
</script>

<Card
  title="What would help most?"
  isLive
  keys={[]}
  details={[
    ...details,
    ...(comparison
      ? [
          `Mean total error ± its standard error, over ${comparison.seeds} seeds.`,
          conclusion(comparison),
        ]
      : []),
  ]}
  table={() => [
    ["result", "value", "standard_error", "effect"],
    ...(comparison?.results ?? []).map(({ change, mean, standard_error, effect }) => [
      change,
      mean,
      standard_error,
      change === "nothing" ? null : effect,
    ]),
  ]}
>
  <Bars bars={(Object.keys(CHANGES) as Change[]).map(bar)} isStale={!remedies.isDone} />
  {#snippet notes()}
    {#if remedies.isWaiting}<button onclick={() => remedies.start()}>Compute it</button>
    {:else if !remedies.isDone}<p class="lesson row">
        <span>Learning again…</span><progress
          aria-label="Progress of the runs"
          value={remedies.share}
        ></progress>
      </p>
    {:else if comparison}<p class="lesson">{conclusion(comparison)}</p>
    {:else if remedies.error}<p class="problem">{remedies.error}</p>{/if}
    <p class="note last">
      Each bar is the total error after one change, ± its standard error{comparison
        ? ` over ${comparison.seeds} runs`
        : ""}. Better captions
      {better}.
    </p>
  {/snippet}
</Card>
