<!-- @component The confusion matrix of the predictor that is shown. -->
<script lang="ts">
  import Card from "../draw/Card.svelte";
  import { predictorKey } from "../draw/keys.js";
  import { classColour, tint } from "../draw/palette.js";
  import { shapes } from "../draw/plane.js";
  import Square from "../draw/Square.svelte";
  import { getApp } from "../state/app.js";
  import type { Results } from "../state/results.svelte.js";
  import { clipped, percent } from "../words.js";
  import { predictorDetails } from "./details.js";

  const { results, names }: { results: Results; names: readonly string[] } = $props();
  const confusion = $derived(results.confusion ?? []);
  const { address, theme } = getApp();
  const { predictor, objective } = $derived(address.reading.live);
  const by = $derived(
    predictorKey(predictor === "trained" ? objective : predictor, theme.palette).label,
  );
  const name = (label: number): string => names[label] ?? "";
  /** More classes than this leave no room for names. */
  const NAMED = 12;

  const summary = $derived(
    confusion
      .slice(0, NAMED)
      .map((row, label) => `${name(label)}: ${percent(row[label] ?? 0)} correct.`),
  );
</script>

<Card
  title="Confusion matrix"
  isLive
  details={[
    "Rows are true classes, and columns predicted ones.",
    ...predictorDetails(address.reading.live),
  ]}
  keys={[]}
  table={() => [
    ["predictor", "class", "named", "share"],
    ...confusion.flatMap((row, label) =>
      row.map((share, named) => [by, name(label), name(named), share]),
    ),
  ]}
>
  <div class={{ stale: results.isConfusionStale }}>
    <Square
      extent={1}
      message={results.isWaiting && predictor === "trained"
        ? "Train the encoders to see their mistakes."
        : undefined}
      label="The {by} predictor’s first choices. {summary.join(' ')}"
    >
      {#snippet children({ size })}
        {const longest = $derived(
          Math.min(9, Math.max(...confusion.map((_, label) => name(label).length))),
        )}
        {const margin = $derived(
          confusion.length > NAMED ? 0 : Math.min(0.3 * size, 10 + 6.3 * longest),
        )}
        {const cell = $derived((size - margin) / confusion.length)}
        {#each confusion as row, label (label)}
          {const middle = $derived(margin + (label + 0.5) * cell)}
          {#if margin > 0}
            <g fill={theme.palette.ink}>
              <text x={margin - 5} y={middle + 4} text-anchor="end">
                {clipped(name(label), (margin - 4) / 6)}
              </text>
              {#if cell > 7.5 * longest}
                <text x={middle} y={margin - 6} text-anchor="middle">
                  {clipped(name(label), cell / 6.3)}
                </text>
              {/if}
            </g>
            <path
              d={shapes(label, [[middle, margin - (cell > 7.5 * longest ? 24 : 9)]], 3.6)}
              fill={classColour(theme.palette, label)}
            />
          {/if}
          {#each row as share, named (named)}
            {#if share >= 0.005}
              <rect
                x={margin + named * cell}
                y={middle - cell / 2}
                width={cell}
                height={cell}
                fill={tint(theme.palette, named, 0.04 + 0.5 * share)}
              />
            {/if}
            {#if cell > 17}
              <text
                x={margin + (named + 0.5) * cell}
                y={middle + 4}
                text-anchor="middle"
                font-size={cell > 40 ? 14 : 10}
                font-weight={named === label ? 680 : 400}
                fill={theme.palette.ink}
              >
                {row.every((each) => each === 0)
                  ? "–"
                  : cell > 40
                    ? percent(share)
                    : Math.round(100 * share) || ""}
              </text>
            {/if}
          {/each}
        {/each}
      {/snippet}
    </Square>
  </div>
  {#snippet notes()}
    <p class="note">
      Each row is a true class. Its cells show how often the <b>{by}</b> predictor chose each class, in
      percent.
    </p>
  {/snippet}
</Card>
