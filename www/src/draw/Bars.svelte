<script lang="ts" module>
  export interface Bar {
    /** The bar's name in tables. */
    name: string;
    label: string;
    value: number | undefined;
    /** The text of the value, if the plain number is not enough. */
    text?: string;
    look?: "main" | "bound";
  }
</script>

<!-- @component A bar chart of squared errors on a square-root scale. A line marks the main bar's value. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { short } from "../words.js";

  interface Props {
    bars: Bar[];
    /** The axis's ticks, rising from 0. By default they depend on the largest finite value. */
    ticks?: number[];
    /** Whether the values are no squares, and so get a linear scale. */
    isLinear?: boolean;
    isStale: boolean;
  }

  const { bars, ticks: given, isLinear = false, isStale }: Props = $props();
  const { theme } = getApp();
  const [ROW, BAR] = [48, 16];

  let width = $state(0);
  const ticks = $derived.by(() => {
    const largest = Math.max(1e-4, ...bars.map(({ value = 0 }) => value).filter(Number.isFinite));
    const power = 10 ** Math.ceil(Math.log10(largest));
    const end = power * (largest <= 0.3 * power ? 0.3 : 1);
    return given ?? [0, end / 10, end];
  });
  const main = $derived(bars.find(({ look }) => look === "main")?.value);
  const words = ({ value, text }: Bar): string =>
    text ?? (value === undefined ? "…" : short(value));
  const length = (value = 0): number =>
    1 + (width - 1) * Math.min(1, (value || 0) / Math.max(...ticks)) ** (isLinear ? 1 : 0.5);
</script>

<div class={{ stale: isStale }} aria-busy={isStale} bind:clientWidth={width}>
  <svg
    {width}
    height={ROW * bars.length + 18}
    font-size="12.5"
    role="img"
    aria-label={bars.map((bar) => `${bar.label}: ${words(bar)}.`).join(" ")}
  >
    {#if width > 0}
      {#each ticks as tick, position (position)}
        <text
          x={length(tick)}
          y={ROW * bars.length + 12}
          font-size="11"
          fill={theme.palette.muted}
          text-anchor={position === 0 ? "start" : position === ticks.length - 1 ? "end" : "middle"}
        >
          {short(tick)}
        </text>
      {/each}
      {#each bars as bar, row (row)}
        {const [top, colour] = $derived([
          row * ROW,
          bar.look === "main" ? theme.palette.indirect : theme.palette.muted,
        ])}
        <g
          fill={bar.look === "main" ? colour : theme.palette.ink}
          font-weight={bar.look === "main" ? 680 : 500}
        >
          <text y={top + 17}>{bar.label}</text>
          <text x={width} y={top + 17} text-anchor="end" class="number" data-testid={bar.name}>
            {words(bar)}
          </text>
        </g>
        <rect y={top + 24} {width} height={BAR} fill={theme.palette.page} />
        <rect
          y={top + 24}
          width={length(bar.value)}
          height={BAR}
          fill={colour}
          fill-opacity={bar.look === "bound" ? 0.2 : 1}
          stroke={bar.look === "bound" ? theme.palette.ink : "none"}
        />
        <path
          d="M{length(main)},{top + 21}v{BAR + 6}"
          stroke={theme.palette.indirect}
          stroke-width="2"
        />
      {/each}
    {/if}
  </svg>
</div>

<style>
  div {
    contain: inline-size;
  }

  svg {
    display: block;
    overflow: visible;
  }
</style>
