<!-- @component How the pinned run's settings differ from those on the page. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { clipped } from "../words.js";
  import type { Pinned } from "./pinned.js";

  const { pinned, isDrawn }: { pinned: Pinned; isDrawn: boolean } = $props();
  const { address, sweep } = getApp();
  const changes = $derived(
    pinned.differences.map(
      ({ name, pinned, present }) => `${name}: ${clipped(pinned, 40)} → ${clipped(present, 40)}`,
    ),
  );
</script>

<p class="card" data-testid="pinned">
  <b>A run is pinned.</b>
  {#if !pinned.isComparable}
    It varies {pinned.axes[0]?.name ?? "nothing"}, so it cannot be drawn on these charts.
  {:else if changes.length === 0}
    When you change a setting, this run will stay on the charts as broad, pale lines.
  {:else if !isDrawn}
    It measured none of the values that these charts show.
  {:else}
    It is drawn as broad, pale lines. These settings have changed since: <code>
      {changes.join("; ")}
    </code>.
  {/if}
  {#if changes.length > 0 || !pinned.isComparable}
    <button class="inline" onclick={() => address.open(pinned.link)}>Go back to it</button>
  {/if}
  <button class="inline" onclick={() => sweep.unpin()}>Unpin</button>
</p>

<style>
  button {
    margin-left: 0.5rem;
  }
</style>
