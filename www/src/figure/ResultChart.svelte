<!--
  @component The frame of every chart of results: its card, axes, legend, downloads and summary.
  The keyboard can step along it. Any other prop is passed to the card.
-->
<script lang="ts">
  import type { ComponentProps } from "svelte";
  import Card from "../draw/Card.svelte";
  import type { Key } from "../draw/keys.js";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";
  import { UNFINISHED, messageOf } from "../words.js";
  import type { Chart } from "./chart.js";
  import { readout, summary } from "./words.js";

  interface Props extends Omit<ComponentProps<typeof Card>, "title" | "children" | "onprint"> {
    chart: Chart;
    /** Whether the chart answers earlier settings, while the next values are computed. */
    isStale?: boolean;
    /** The chart's legend once its band or its axes are changed for print. By default it stays the same. */
    legendOf?: (chart: Chart) => Key[];
  }

  const { chart, isStale = false, legendOf, ...card }: Props = $props();
  const { theme } = getApp();
  let isPrinting = $state(false);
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
  const spoken = $derived(places[position] ? readout(chart, places[position]) : summary(chart));

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    [reached, isStepping] = [position + by, true];
  }

  $effect(() => {
    const [shown, palette, size, at] = [chart, theme.palette, width, cursor];
    // A chart is drawn only if it has changed.
    const timer = setTimeout(async () => {
      const key = JSON.stringify([shown, palette, size, at]);
      if (key === drawn || size === 0) return;
      drawn = key;
      try {
        const { plot } = await import("./plot.js");
        // Charts that waited for the import together would otherwise be drawn in one task.
        await new Promise((resolve) => setTimeout(resolve));
        // eslint-disable-next-line svelte/no-dom-manipulating -- Plot owns this element's children
        if (key === drawn) place.replaceChildren(plot(shown, palette, { width: size, cursor: at }));
        error = undefined;
      } catch (cause) {
        error = `This chart could not be drawn (${messageOf(cause)}). Its CSV can still be downloaded.`;
      }
    });
    return () => clearTimeout(timer);
  });
</script>

<Card
  title={chart.title}
  summary={() => summary(chart)}
  onprint={() => (isPrinting = true)}
  {...card}
>
  <div
    class={{ stale: isStale }}
    role="slider"
    tabindex="0"
    aria-label="Values along {chart.title}"
    aria-valuemin={0}
    aria-valuemax={Math.max(0, places.length - 1)}
    aria-valuenow={position}
    aria-valuetext={spoken}
    onfocus={() => (isStepping = place.matches(":focus-visible"))}
    onblur={() => (isStepping = false)}
    onkeydown={step}
    bind:this={place}
    bind:clientWidth={width}
  ></div>
  {#if isStepping}<p class="lesson number" aria-hidden="true">{spoken}</p>{/if}
  {#if error}<p class="problem">{error}</p>{/if}
  {#if isPrinting}
    <Later
      load={() => import("../print/Print.svelte")}
      props={{
        chart,
        legendOf: legendOf ?? (() => card.keys),
        notes: [...(isStale ? [UNFINISHED] : []), ...(card.details ?? [])],
        onclose: () => (isPrinting = false),
      }}
      isQuiet
    />
  {/if}
</Card>

<style>
  div {
    min-height: 270px;
  }
</style>
