<!-- @component A square scatter plot whose two axes have the same range. -->
<script lang="ts" module>
  import type { Key } from "./keys.js";

  export interface Cloud {
    key: Key;
    points: [number, number][];
  }
</script>

<script lang="ts">
  import { getApp } from "../state/app.js";
  import { shapes } from "./plane.js";
  import Square from "./Square.svelte";

  interface Props {
    /** A description for screen readers. */
    label: string;
    /** The titles of the horizontal and of the vertical axis. */
    titles: [string, string];
    /** The values at the start, the middle and the end of each axis. */
    ticks: [number, number, number];
    format: (value: number) => string;
    clouds: Cloud[];
    /** Whether the upper left and the lower right quarter are shaded. */
    hasQuarters?: boolean;
    message?: string | undefined;
  }

  const { label, titles, ticks, format, clouds, hasQuarters = false, message }: Props = $props();
  const { theme } = getApp();
  const { line, edge, muted } = $derived(theme.palette);
  const [NEAR, FAR] = [48, 18];
</script>

<Square extent={1} {label} {message}>
  {#snippet children({ size })}
    {const side = $derived(Math.max(0, size - NEAR - FAR))}
    {const along = (value: number): number => (side * (value - ticks[0])) / (ticks[2] - ticks[0])}
    <g transform="translate({NEAR},{size - NEAR})" fill={muted} text-anchor="middle">
      {#if hasQuarters}
        <rect y={-side} width={side / 2} height={side / 2} fill={line} />
        <rect x={side / 2} y={-side / 2} width={side / 2} height={side / 2} fill={line} />
      {/if}
      <path d="M0,{-side}V0H{side}M0,0L{side},{-side}" fill="none" stroke={edge} />
      {#each ticks as tick (tick)}
        <text x={along(tick)} y="15">{format(tick)}</text>
        <text x="-4" y={4 - along(tick)} text-anchor="end">{format(tick)}</text>
      {/each}
      <text x={side / 2} y="33">{titles[0]}</text>
      <text transform="translate(-35,{-side / 2}) rotate(-90)">{titles[1]}</text>
      {#each clouds as { key, points }, shape (shape)}
        <path
          d={shapes(
            shape,
            points.map(([x, y]) => [along(x), -along(y)]),
            1.2 + size / 300,
          )}
          fill={key.colour}
          fill-opacity="0.7"
        />
      {/each}
    </g>
  {/snippet}
</Square>
