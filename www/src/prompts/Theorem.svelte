<!-- @component Theorem 1: the error against its two terms and its bound. They are never stacked, as they are no shares. -->
<script lang="ts">
  import type { Population } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { estimate } from "../words.js";

  const { exact }: { exact: Answer<Population | undefined> } = $props();
  const { theme } = getApp();
  const BARS = [
    ["mse", "The error", "indirect"],
    ["residual_term", "What captions leave out", "muted"],
    ["prompt_bias", "What prompts get wrong", "muted"],
    ["mse_bound", "The bound from those two", "ink"],
  ] as const;
  const [ROW, BAR] = [48, 16];
  const NONE = 5e-7;

  let width = $state(0);
  const values = $derived(exact.value);
  /** It holds still during a drag, unless the bound outgrows it. */
  const ticks = $derived(
    (values?.mse_bound.value ?? 0) > 0.5 ? [0, 0.05, 0.2, 0.5, 1, 2.5] : [0, 0.01, 0.05, 0.2, 0.5],
  );
  const length = (value: number): number =>
    1 + (width - 10) * Math.sqrt(value / Math.max(...ticks));

  function lesson({ mse, residual_term, prompt_bias }: Population): string {
    const [error, omitted, bias] = [mse.value, residual_term.value, prompt_bias.value];
    if (omitted < NONE && bias < NONE)
      return "Captions say all that matters and prompts are unbiased, so the routes agree.";
    if (error < NONE)
      return "The routes agree although the bound is not zero. It is a ceiling, and no floor.";
    if (bias < NONE)
      return "The prompts are unbiased, yet an error remains: the captions leave something out.";
    if (omitted < NONE)
      return "The captions say all that matters, yet an error remains: the prompts are biased.";
    if (error < Math.min(omitted, bias))
      return "The error lies under both terms. The bound is a ceiling, and no floor.";
    return "Both sources are at work. They bound the error, but they are no shares of it.";
  }
</script>

<Card
  title="Theorem 1"
  isLive
  keys={[]}
  table={() => [
    ["result", "value", "standard_error"],
    ...(values
      ? BARS.map(([name]) => [name, values[name].value, values[name].standard_error])
      : []),
  ]}
>
  <div class={{ stale: exact.isStale }} aria-busy={exact.isStale} bind:clientWidth={width}>
    <svg
      {width}
      height={ROW * BARS.length + 18}
      font-size="12.5"
      role="img"
      aria-label={BARS.map(([name, label]) => `${label}: ${estimate(values?.[name])}.`).join(" ")}
    >
      {#if width > 0}
        {#each ticks as tick (tick)}
          <text
            x={length(tick)}
            y={ROW * BARS.length + 12}
            font-size="11"
            fill={theme.palette.muted}
            text-anchor={tick > 0 ? "middle" : "start"}
          >
            {tick}
          </text>
        {/each}
        {#each BARS as [name, label, colour], row (name)}
          {const top = $derived(row * ROW)}
          <g
            fill={theme.palette[name === "mse" ? colour : "ink"]}
            font-weight={name === "mse" ? 680 : 500}
          >
            <text y={top + 17}>{label}</text>
            <text x={width} y={top + 17} text-anchor="end" class="number" data-testid={name}>
              {estimate(values?.[name])}
            </text>
          </g>
          <rect y={top + 24} {width} height={BAR} fill={theme.palette.page} />
          <rect
            y={top + 24}
            width={length(values?.[name].value ?? 0)}
            height={BAR}
            fill={theme.palette[colour]}
            fill-opacity={name === "mse_bound" ? 0.12 : 1}
            stroke={name === "mse_bound" ? theme.palette.ink : "none"}
          />
          <path
            d="M{length(values?.mse.value ?? 0)},{top + 21}v{BAR + 6}"
            stroke={theme.palette.indirect}
            stroke-width="2"
          />
        {/each}
      {/if}
    </svg>
  </div>
  {#snippet notes()}
    {#if exact.error}<p class="problem">{exact.error}</p>{/if}
    <p class="lesson">{values && lesson(values)}</p>
    <p class="note">
      The error is the mean squared gap between the routes. Its terms are residual dependence over
      2K, and prompt bias. Lengths are square roots.
    </p>
  {/snippet}
</Card>

<style>
  div {
    contain: inline-size;
  }

  svg {
    display: block;
    overflow: visible;
  }

  .lesson {
    min-height: 2.9em;
    font-size: 0.84rem;
    font-weight: 560;
  }

  .note {
    margin-top: auto;
  }
</style>
