<!-- @component A square plot of points. Those of a key with a dash pattern are joined by a line. -->
<script lang="ts" module>
  import type { Key } from "./keys.js";

  export interface Cloud {
    key: Key;
    points: [number, number][];
  }

  interface Scale {
    /** The values at the start, the middle and the end of an axis. */
    ticks: [number, number, number];
    format: (value: number) => string;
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
    scale: Scale;
    /** The vertical scale, if it differs. Otherwise the diagonal is drawn. */
    vertical?: Scale;
    clouds: Cloud[];
    /** Whether the upper left and the lower right quarter are shaded. */
    hasQuarters?: boolean;
    message?: string | undefined;
  }

  const { label, titles, scale, vertical, clouds, hasQuarters = false, message }: Props = $props();
  const { theme } = getApp();
  const { line, edge, muted } = $derived(theme.palette);
  const [NEAR, FAR] = [48, 18];
  const up = $derived(vertical ?? scale);
  const share = ({ ticks }: Scale, value: number): number =>
    (value - ticks[0]) / (ticks[2] - ticks[0]);
</script>

<Square extent={1} {label} {message}>
  {#snippet children({ size })}
    {const side = $derived(Math.max(0, size - NEAR - FAR))}
    {const place = ([x, y]: [number, number]): [number, number] => [
      side * share(scale, x),
      -side * share(up, y),
    ]}
    <g transform="translate({NEAR},{size - NEAR})" fill={muted} text-anchor="middle">
      {#if hasQuarters}
        <rect y={-side} width={side / 2} height={side / 2} fill={line} />
        <rect x={side / 2} y={-side / 2} width={side / 2} height={side / 2} fill={line} />
      {/if}
      <path d="M0,{-side}V0H{side}" fill="none" stroke={edge} />
      {#if !vertical}<path d="M0,0L{side},{-side}" stroke={edge} />{/if}
      {#each scale.ticks as tick (tick)}
        <text x={side * share(scale, tick)} y="15">{scale.format(tick)}</text>
      {/each}
      {#each up.ticks as tick (tick)}
        <text x="-4" y={4 - side * share(up, tick)} text-anchor="end">{up.format(tick)}</text>
      {/each}
      <text x={side / 2} y="33">{titles[0]}</text>
      <text transform="translate(-35,{-side / 2}) rotate(-90)">{titles[1]}</text>
      {#each clouds as { key, points }, shape (shape)}
        {#if key.dash}
          <polyline
            points={points.map(place).join(" ")}
            fill="none"
            stroke={key.colour}
            stroke-width="2"
            stroke-dasharray={key.dash}
          />
        {:else}
          <path
            d={shapes(shape, points.map(place), 1.2 + size / 300)}
            fill={key.colour}
            fill-opacity="0.7"
          />
        {/if}
      {/each}
    </g>
  {/snippet}
</Square>
