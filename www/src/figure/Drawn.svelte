<!-- @component A chart's marks and axes, which the keyboard can step along. -->
<script lang="ts">
  import { messageOf } from "../words.js";
  import type { Chart } from "./chart.js";
  import { readout, summary } from "./words.js";

  const { chart }: { chart: Chart } = $props();
  let width = $state(0);
  let error = $state<string>();
  let place: HTMLElement;
  let drawn = "";

  /** The keyboard steps along the chart, as a pointer would hover. */
  const STEPS: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    Home: -Infinity,
    End: Infinity,
  };
  let reached = $state(0);
  let isStepping = $state(false);
  const places = $derived(chart.axes[0]?.labels ?? []);
  const position = $derived(Math.max(0, Math.min(reached, places.length - 1)));
  const cursor = $derived(isStepping ? places[position] : undefined);
  const told = $derived(places[position] ? readout(chart, places[position]) : summary(chart));

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    [reached, isStepping] = [position + by, true];
  }

  $effect(() => {
    const [shown, size, at] = [chart, width, cursor];
    // A chart is drawn only if it has changed.
    const timer = setTimeout(async () => {
      const key = JSON.stringify([shown, size, at]);
      if (key === drawn || size === 0) return;
      drawn = key;
      try {
        const { plot } = await import("./plot.js");
        // Charts that waited for the import together would otherwise be drawn in one task.
        await new Promise((resolve) => setTimeout(resolve));
        // eslint-disable-next-line svelte/no-dom-manipulating -- Plot owns this element's children
        if (key === drawn) place.replaceChildren(plot(shown, size, at));
        error = undefined;
      } catch (cause) {
        error = `This chart could not be drawn (${messageOf(cause)}). Its CSV can still be downloaded.`;
      }
    });
    return () => clearTimeout(timer);
  });
</script>

<div
  role="slider"
  tabindex="0"
  aria-label="Values along {chart.title}"
  aria-valuemin={0}
  aria-valuemax={Math.max(0, places.length - 1)}
  aria-valuenow={position}
  aria-valuetext={told}
  onfocus={() => (isStepping = place.matches(":focus-visible"))}
  onblur={() => (isStepping = false)}
  onkeydown={step}
  bind:this={place}
  bind:clientWidth={width}
></div>
{#if isStepping}<p class="lesson number" aria-hidden="true">{told}</p>{/if}
{#if error}<p class="problem">{error}</p>{/if}

<style>
  div {
    min-height: 270px;
  }
</style>
