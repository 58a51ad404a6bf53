<!-- @component How the pinned run's settings differ from those on the page. -->
<script lang="ts">
  import type { Axis, Result } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { clipped, worldName } from "../words.js";

  const { result, axes, isComparable }: { result: Result; axes: Axis[]; isComparable: boolean } =
    $props();
  const { lab, address, sweep } = getApp();
  const NAMES = lab.settings.filter(({ stage }) => stage !== "view").map(({ name }) => name);
  const before = $derived(lab.read(result.link).texts);
  const changes = $derived(
    NAMES.filter(
      (name) =>
        !["engine", "experiment"].includes(name) && before[name] !== address.reading.texts[name],
    ).map(
      (name) =>
        `${name}: ${brief(name, before[name])} → ${brief(name, address.reading.texts[name])}`,
    ),
  );

  function brief(name: string, text = ""): string {
    return name === "world" ? worldName(text) : clipped(text, 40);
  }
</script>

<p class="card" data-testid="pinned">
  <b>A run is pinned.</b>
  {#if !isComparable}
    It varies {axes[0]?.name ?? "nothing"}, so it cannot be drawn on these charts.
  {:else if changes.length === 0}
    Change a setting, and it stays on the charts as broad, pale lines.
  {:else}
    Its lines are the broad, pale ones. Since then: <code>{changes.join("; ")}</code>.
  {/if}
  {#if changes.length > 0}<button class="inline" onclick={() => address.open(result.link)}>
      Go back to it
    </button>{/if}
  <button class="inline" onclick={() => (sweep.pinned = undefined)}>Unpin</button>
</p>

<style>
  button {
    margin-left: 0.5rem;
  }
</style>
