<script lang="ts" module>
  export interface Item {
    label: string;
    value: number;
    /** The value in words. */
    text: string;
  }
</script>

<!-- @component Labelled bars from zero. Of a long ranking, only its two ends. -->
<script lang="ts">
  import { getApp } from "../../state/app.js";
  import { clipped } from "../../words.js";

  interface Props {
    items: Item[];
    /** How many were ranked, if that is more than the items. */
    count?: number;
    colour: string;
    /** The value that fills the width. By default the largest. */
    full?: number | undefined;
  }

  const { items, count = items.length, colour, full }: Props = $props();
  const { theme } = getApp();
  const [ROW, END, LETTER] = [23, 5, 6.6];

  let width = $state(0);
  const rows = $derived(
    items.length > 2 * END + 1 ? [...items.slice(0, END), undefined, ...items.slice(-END)] : items,
  );
  const values = $derived(rows.map((row) => row?.value ?? 0));
  const [low, high] = $derived([Math.min(0, ...values), full ?? Math.max(0, ...values)]);
  const x = (value: number): number => (width * (value - low)) / (high - low || 1);
</script>

<div bind:clientWidth={width}>
  <svg
    width="100%"
    height={rows.length * ROW}
    font-size="12"
    fill={theme.palette.ink}
    role="img"
    aria-label={rows
      .flatMap((row) => (row ? `${clipped(row.label, 80)}: ${row.text}` : []))
      .join("; ")}
  >
    {#each rows as row, i (i)}
      <g transform="translate(0,{i * ROW})">
        {#if row}
          <rect
            x={x(Math.min(0, row.value))}
            width={Math.max(1, Math.abs(x(row.value) - x(0)))}
            height={ROW - 3}
            rx="3"
            fill={colour}
            fill-opacity="0.2"
          />
          <text x="6" y="14">
            {clipped(row.label, Math.floor(width / LETTER) - row.text.length - 3)}
          </text>
          <text x={width - 6} y="14" text-anchor="end" font-weight="600">{row.text}</text>
        {:else}
          <text x="6" y="14" fill={theme.palette.muted}>
            … {(count - 2 * END).toLocaleString("en")} more …
          </text>
        {/if}
      </g>
    {/each}
  </svg>
</div>

<style>
  svg {
    display: block;
  }
</style>
