<script lang="ts" module>
  export interface Row {
    name: string;
    top1: number;
    range: [number, number];
    colour: string;
    /** Shows the images behind the row. A row without it is of earlier inputs, and is dimmed. */
    open: (() => void) | undefined;
  }
</script>

<!-- @component The outlook's chart: a dot and an interval for each step, measured from today's accuracy. -->
<script lang="ts">
  import { getApp } from "../../state/app.js";
  import { fixed, percent } from "../../words.js";
  import RowButton from "./RowButton.svelte";

  const { rows, target }: { rows: Row[]; target: number | undefined } = $props();
  const { theme } = getApp();
  const [TOP, AXIS] = [18, 22];

  let width = $state(0);
  /** On a phone, each row's words stand above its interval. */
  const isNarrow = $derived(width < 520);
  const [height, left, right] = $derived(isNarrow ? [40, 16, width - 18] : [32, 196, width - 124]);
  const bottom = $derived(TOP + rows.length * height);
  const today = $derived(rows[0]?.top1 ?? 0);
  const ticks = $derived.by(() => {
    const ends = [...rows.flatMap(({ range }) => range), target ?? today].map((end) => 100 * end);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const gap = [1, 2, 5, 10, 20].find((gap) => (high - low) / gap < (right - left) / 62) ?? 25;
    const [first, last] = [Math.floor(low / gap), Math.ceil(high / gap)];
    return Array.from({ length: last - first + 1 }, (_, at) => ((first + at) * gap) / 100);
  });
  const x = (share: number): number => {
    const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
    return left + ((right - left) * (share - low)) / (high - low || 1);
  };
  const gain = ({ top1 }: Row): string => {
    const points = fixed(100 * (top1 - today), 1);
    return points.startsWith("-") ? `−${points.slice(1)}` : `+${points}`;
  };
  const describe = ({ name, top1, range: [low, high] }: Row): string =>
    `${name}: ${percent(top1, 1)}, between ${percent(low, 1)} and ${percent(high, 1)}`;
</script>

<div bind:clientWidth={width}>
  <svg
    width="100%"
    height={bottom + AXIS}
    font-size="13"
    fill={theme.palette.ink}
    role="img"
    aria-label="The accuracy of each step, with its 95% interval"
  >
    {#if width > 0}
      {const { ink, muted, line, card } = $derived(theme.palette)}
      {const halo = $derived({ stroke: card, "stroke-width": 4, "paint-order": "stroke" })}
      <g font-size="11" fill={muted} text-anchor="middle">
        {#each ticks as tick (tick)}
          <line x1={x(tick)} x2={x(tick)} y1={TOP} y2={bottom} stroke={line} />
          <text x={x(tick)} y={bottom + 15}>{percent(tick)}</text>
        {/each}
        <line x1={x(today)} x2={x(today)} y1={TOP} y2={bottom} stroke={muted} />
        {#if target !== undefined}
          <line
            x1={x(target)}
            x2={x(target)}
            y1={TOP - 3}
            y2={bottom}
            stroke={ink}
            stroke-dasharray="4 3"
          />
          <text x={x(target)} y="11" fill={ink}>target</text>
        {/if}
        {#if !isNarrow}
          <text x={width - 56} y="11" text-anchor="end">accuracy</text>
          <text x={width - 6} y="11" text-anchor="end">gain</text>
        {/if}
      </g>
      {#each rows as row, at (at)}
        {const [words, marks] = $derived(isNarrow ? [16, 28] : [20.5, 16])}
        {const [low, high] = $derived(row.range.map(x) as [number, number])}
        <g transform="translate(0,{TOP + at * height})" opacity={row.open ? 1 : 0.4}>
          <text x="6" y={words} font-weight={at === 0 ? 600 : 400} {...halo}>{row.name}</text>
          <rect
            x={low}
            y={marks - 4}
            width={Math.max(1, high - low)}
            height="8"
            rx="4"
            fill={row.colour}
            fill-opacity="0.3"
          />
          <circle
            cx={x(row.top1)}
            cy={marks}
            r="5.5"
            fill={row.colour}
            stroke={card}
            stroke-width="1.5"
          />
          <g text-anchor="end" {...halo}>
            <text x={width - 56} y={words} font-weight="600">{percent(row.top1, 1)}</text>
            {#if at > 0}<text x={width - 6} y={words} fill={row.colour}>{gain(row)}</text>{/if}
          </g>
        </g>
      {/each}
    {/if}
  </svg>
  {#each rows as row, at (at)}
    {#if row.open}
      <RowButton
        top={TOP + at * height}
        {height}
        label="{describe(row)}. Show its images"
        onclick={row.open}
      />
    {/if}
  {/each}
</div>

<style>
  div {
    position: relative;
  }

  svg {
    display: block;
    font-variant-numeric: tabular-nums;
  }
</style>
