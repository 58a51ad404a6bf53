<!-- @component A chart's axes, as wide as its place. Its marks are given the scales. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Label from "../../draw/Label.svelte";
  import { getApp } from "../../state/app.js";

  type Scale = (value: number) => number;

  interface Props {
    /** What it shows, for those who cannot see it. */
    label: string;
    xName: string;
    /** Rising. The first and the last are the axis's ends. */
    xTicks: number[];
    isLog?: boolean;
    /** The values that the y axis must hold, none of them past 1. */
    values: number[];
    format: (value: number) => string;
    height: number;
    children: Snippet<[Scale, Scale]>;
  }

  const { label, xName, xTicks, isLog = false, values, format, height, children }: Props = $props();
  const { theme } = getApp();
  const [LEFT, RIGHT, TOP, BOTTOM] = [48, 14, 10, 38];
  const TICK_ROOM = 26;

  let width = $state(0);
  const yTicks = $derived.by(() => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const step = [0.01, 0.02, 0.05, 0.1, 0.2].find((step) => high - low <= 5 * step) ?? 0.25;
    const first = Math.min(Math.floor(low / step), Math.round(1 / step) - 1);
    const count = Math.max(1, Math.ceil(high / step) - first);
    return Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
  });
  const share = (ticks: number[], value: number, warp: Scale = Number): number => {
    const [first = 0, last = 1] = [ticks[0], ticks.at(-1)];
    return first < last ? (warp(value) - warp(first)) / (warp(last) - warp(first)) : 0.5;
  };
  const x: Scale = (value) =>
    LEFT + (width - LEFT - RIGHT) * share(xTicks, value, isLog ? Math.log : Number);
  const y: Scale = (value) => height - BOTTOM - (height - TOP - BOTTOM) * share(yTicks, value);
  const shown = $derived(
    xTicks.filter(
      (tick, i) => x(xTicks[i + 1] ?? Infinity) - x(tick) > TICK_ROOM || i + 1 === xTicks.length,
    ),
  );
</script>

<div bind:clientWidth={width}>
  <svg width="100%" {height} font-size="11" role="img" aria-label={label}>
    {#if width > 0}
      {#each yTicks as tick, position (position)}
        <path d="M{LEFT - 8},{y(tick)}H{width}" stroke={theme.palette.line} />
        <Label x={LEFT - 12} y={y(tick) + 4} text={format(tick)} anchor="end" />
      {/each}
      {#each shown as tick, position (position)}<Label
          x={x(tick)}
          y={height - BOTTOM + 17}
          text={String(tick)}
        />{/each}
      <Label x={(LEFT + width - RIGHT) / 2} y={height - 4} text={xName} />
      {@render children(x, y)}
    {/if}
  </svg>
</div>

<style>
  svg {
    display: block;
  }
</style>
