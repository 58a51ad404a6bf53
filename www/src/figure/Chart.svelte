<script lang="ts">
  import Card from "../draw/Card.svelte";
  import { messageOf } from "../words.js";
  import { type Chart, keys, table } from "./chart.js";
  import Remark from "./Remark.svelte";

  const { chart }: { chart: Chart } = $props();
  let width = $state(0);
  let error = $state<string>();
  let place: HTMLElement;
  let drawn = "";

  $effect(() => {
    const [shown, size] = [chart, width];
    // A chart is drawn only if it has changed.
    const timer = setTimeout(async () => {
      const key = JSON.stringify([shown, size]);
      if (key === drawn || size === 0) return;
      drawn = key;
      try {
        const { plot } = await import("./plot.js");
        // Charts that waited for the import together would otherwise be drawn in one task.
        await new Promise((resolve) => setTimeout(resolve));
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

<Card title={chart.title} keys={keys(chart)} table={() => table(chart)}>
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
