<script lang="ts">
  import Card from "../draw/Card.svelte";
  import { getApp } from "../state/app.js";
  import { messageOf } from "../words.js";
  import { type Chart, keys, table } from "./chart.js";
  import Remark from "./Remark.svelte";
  import { TOPICS } from "./series.js";

  const { chart }: { chart: Chart } = $props();
  const { sweep } = getApp();
  let width = $state(0);
  let error = $state<string>();
  let place: HTMLElement;
  let drawn = "";

  $effect(() => {
    const [shown, size] = [chart, width];
    // Plot is not fetched until there is news, so that the first screen comes alive before it.
    if (!drawn && sweep.status === "running" && !sweep.progress) return undefined;
    // Each chart is drawn in a task of its own, and only if it has changed.
    const timer = setTimeout(async () => {
      const key = JSON.stringify([shown, size]);
      if (key === drawn || size === 0) return;
      drawn = key;
      try {
        const { plot } = await import("./plot.js");
        // eslint-disable-next-line svelte/no-dom-manipulating -- Plot owns this element's children
        if (key === drawn) place.replaceChildren(plot(shown, size));
        error = undefined;
      } catch (cause) {
        error = `This chart could not be drawn (${messageOf(cause)}). Its CSV can still be downloaded.`;
      }
    });
    return () => clearTimeout(timer);
  });
</script>

<Card title={TOPICS[chart.topic].title} keys={keys(chart)} table={() => table(chart)}>
  <div bind:this={place} bind:clientWidth={width}></div>
  {#snippet notes()}
    {#if error}<p class="problem">{error}</p>{/if}
    <Remark {chart} />
  {/snippet}
</Card>

<style>
  div {
    min-height: 270px;
  }
</style>
