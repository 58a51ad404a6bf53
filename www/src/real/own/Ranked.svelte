<script lang="ts" module>
  export interface Item {
    label: string;
    value: number;
    /** The value in words. */
    text: string;
    /** Shows the images behind the bar. */
    open?: () => void;
  }
</script>

<!-- @component Labelled bars from zero. A long ranking is shortened until the reader asks for all of it. -->
<script lang="ts">
  import { getApp } from "../../state/app.js";
  import { clipped } from "../../words.js";
  import RowButton from "./RowButton.svelte";

  interface Props {
    items: Item[];
    /** How many were ranked, if that is more than the items. */
    count?: number;
    colour: string;
    /** The value that fills the width. By default the largest. */
    full?: number | undefined;
    /** Whether a shortened ranking shows its top, and not its two ends. */
    isTopOnly?: boolean;
  }

  const { items, count = items.length, colour, full, isTopOnly = false }: Props = $props();
  const { theme } = getApp();
  const [ROW, END, LETTER] = [25, 5, 6.6];

  let width = $state(0);
  let isWhole = $state(false);
  const rows = $derived.by(() => {
    if (isWhole || items.length <= 2 * END + 1) return items;
    if (isTopOnly) return [...items.slice(0, 2 * END), undefined];
    return [...items.slice(0, END), undefined, ...items.slice(-END)];
  });
  const values = $derived(rows.map((row) => row?.value ?? 0));
  const [low, high] = $derived([Math.min(0, ...values), full ?? Math.max(0, ...values)]);
  const x = (value: number): number => (width * (value - low)) / (high - low || 1);
</script>

<div class={{ whole: isWhole }}>
  <div class="rows" bind:clientWidth={width}>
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
            <text x="6" y="15">
              {clipped(row.label, Math.floor(width / LETTER) - row.text.length - 3)}
            </text>
            <text x={width - 6} y="15" text-anchor="end" font-weight="600">{row.text}</text>
          {:else}
            <text x="6" y="15" fill={theme.palette.muted}>
              … {(count - 2 * END).toLocaleString("en")} more …
            </text>
          {/if}
        </g>
      {/each}
    </svg>
    {#each rows as row, i (i)}
      {#if row?.open || (!row && items[0]?.open)}
        <RowButton
          top={i * ROW - 1}
          height={ROW}
          label={row ? `Show the images of ${row.label}` : `Show all ${items.length} rows`}
          onclick={row?.open ?? (() => (isWhole = true))}
        />
      {/if}
    {/each}
  </div>
</div>

<style>
  .rows {
    position: relative;
  }

  .whole {
    max-height: 22rem;
    overflow-y: auto;
  }

  svg {
    display: block;
  }
</style>
