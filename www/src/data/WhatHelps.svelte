<!-- @component The total error after each change, found by learning again. -->
<script lang="ts">
  import type { Change } from "zeroshot-lab";
  import Bars, { type Bar } from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import { barTable } from "../draw/tables.js";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";
  import type { Remedies } from "./remedies.svelte.js";

  const { remedies }: { remedies: Remedies } = $props();
  const { address } = getApp();
  const LABELS: Record<Change, string> = {
    nothing: "As it is",
    pairs: "4 × the pairs",
    prompts: "4 × the prompts",
    unbiased: "Unbiased prompts",
    captions: "Better captions",
  };
  /** A smaller gain than this is within the luck of three seeds. */
  const NOTICEABLE = 0.1;

  const bars = $derived(
    (Object.keys(LABELS) as Change[]).map((name): Bar => {
      const found = remedies.errors[name];
      const text =
        found === null ? "past a limit" : Number.isNaN(found?.mean) ? "diverged" : undefined;
      return {
        name,
        label: LABELS[name],
        value: found?.mean,
        text,
        look: name === "nothing" ? "main" : undefined,
      };
    }),
  );
  const lesson = $derived.by(() => {
    const [now, ...changed] = bars.filter(({ value }) => Number.isFinite(value));
    const best = changed.toSorted((a, b) => (a.value ?? 0) - (b.value ?? 0))[0];
    if (now?.name !== "nothing" || !now.value || best?.value === undefined) return "";
    const gain = 1 - best.value / now.value;
    return gain < NOTICEABLE
      ? "None of these makes much difference."
      : `Most help: ${best.label.toLowerCase()}, by ${percent(gain)}.`;
  });
</script>

<Card title="What would help most?" isLive keys={[]} table={() => barTable(bars)}>
  <Bars {bars} isStale={!remedies.isDone} />
  {#snippet notes()}
    {#if remedies.isWaiting}<button onclick={() => remedies.start()}>Compute it</button>{/if}
    {#if remedies.error}<p class="problem">{remedies.error}</p>{/if}
    <p class="lesson">{remedies.isDone ? lesson : remedies.isWaiting ? "" : "Learning again…"}</p>
    <p class="note last">
      The total error, over three seeds. Better captions
      {address.isFinite ? "name the label half of the time" : "take θ halfway to 1"}.
    </p>
  {/snippet}
</Card>
