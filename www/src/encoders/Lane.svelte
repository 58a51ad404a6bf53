<!-- @component One objective's run: its embeddings, the parts of its loss, and how near the truth it is. -->
<script lang="ts">
  import type { Objective, Standing } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import EmbeddingPicture from "../draw/EmbeddingPicture.svelte";
  import { type Key, predictorKey } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import Square from "../draw/Square.svelte";
  import { getApp } from "../state/app.js";
  import { runDetails } from "../state/training.svelte.js";
  import { percent, short } from "../words.js";

  const { objective, standing }: { objective: Objective; standing: Standing | undefined } =
    $props();
  const { theme } = getApp();
  const PARTS = ["covariance", "penalty"] as const;
  const [LOSS, BARS, MAX_BARS] = [70, 52, 8];

  let width = $state(0);
  const lane = $derived(standing?.lanes.find((each) => each.objective === objective));
  const steps = $derived(standing?.steps ?? 1);
  const own = $derived(predictorKey(objective, theme.palette));
  const history = $derived(lane?.history ?? []);
  const keys: Key[] = $derived(
    PARTS.map((part, i) => ({
      label: `${part} ${history.length > 0 ? short(history.at(-1)?.[1][part] ?? 0) : ""}`,
      colour: i === 0 ? own.colour : theme.palette.muted,
      dash: i === 0 ? "none" : "4 2",
    })),
  );
  const correlations = $derived(lane?.correlations?.slice(0, MAX_BARS) ?? []);
  const matchLabel = $derived.by(() => {
    if (lane?.correlations === null) return "no patterns to match";
    return lane?.correlations.length === 0 ? "too few images to test" : "match with the patterns";
  });

  /** The first steps can dwarf the rest, so the scale is that of the later ones. */
  const lines = $derived.by(() => {
    const later = history
      .slice(Math.floor(history.length / 8))
      .flatMap(([, parts]) => PARTS.map((part) => parts[part]));
    const [low, high] = [Math.min(0, ...later), 1.15 * Math.max(1e-6, ...later)];
    const y = (value: number): number =>
      LOSS * Math.min(1, Math.max(0.02, (high - value) / (high - low)));
    return PARTS.map((part) =>
      history
        .map(
          ([step, parts]) => `${((width * step) / steps).toFixed(1)},${y(parts[part]).toFixed(1)}`,
        )
        .join(" "),
    );
  });
</script>

<Card
  title={own.label}
  {keys}
  isLive
  details={runDetails(own.label, standing)}
  table={() => [
    ["step", ...PARTS],
    ...history.map(([step, parts]) => [step, parts.covariance, parts.penalty]),
  ]}
>
  <Square
    extent={1.06}
    label="{own.label}’s embeddings of images and captions"
    message={lane?.picture === null ? "This run diverged." : undefined}
  >
    {#snippet children(plane)}
      {#if lane?.picture}
        <EmbeddingPicture {plane} picture={lane.picture} second="captions" />
        <Label
          x={plane.size - 8}
          y={plane.size - 8}
          text="accuracy {percent(lane.accuracy, 1)}"
          anchor="end"
          colour={theme.palette.ink}
        />
      {/if}
    {/snippet}
  </Square>
  <div bind:clientWidth={width}>
    <svg
      {width}
      height={BARS + LOSS + 28}
      font-size="11"
      role="img"
      aria-label="Correlations with the strongest patterns: {correlations
        .map((each) => each.toFixed(2))
        .join(', ')}. Below them are the two parts of the loss at each step."
    >
      <Label x={0} y={14} text={matchLabel} anchor="start" />
      {#each correlations as value, i (i)}
        {const slot = $derived(width / Math.max(3, correlations.length))}
        <rect
          x={i * slot}
          y="20"
          width={Math.max(0, slot - 3)}
          height={BARS - 20}
          fill={theme.palette.page}
        />
        <rect
          x={i * slot}
          y={BARS - value * (BARS - 20)}
          width={Math.max(0, slot - 3)}
          height={value * (BARS - 20)}
          fill={own.colour}
          fill-opacity="0.3"
        />
        <path
          d="M{i * slot},{BARS - (lane?.untrained_correlations?.[i] ?? 0) * (BARS - 20)}h{Math.max(
            0,
            slot - 3,
          )}"
          stroke={theme.palette.muted}
          stroke-dasharray="2 2"
        />
        {#if slot > 24}<text
            x={(i + 0.5) * slot - 1.5}
            y="40"
            text-anchor="middle"
            font-weight="600"
            fill={theme.palette.ink}
          >
            {value.toFixed(2)}
          </text>{/if}
      {/each}
      <Label x={0} y={BARS + 18} text="the two parts of its loss" anchor="start" />
      <g transform="translate(0,{BARS + 24})" fill="none" stroke-width="1.7">
        <path d="M0,{LOSS}H{width}" stroke={theme.palette.line} />
        {#each keys as key, i (i)}<polyline
            points={lines[i]}
            stroke={key.colour}
            stroke-dasharray={key.dash}
          />{/each}
      </g>
    </svg>
  </div>
</Card>

<style>
  div {
    contain: inline-size;
  }

  svg {
    display: block;
  }
</style>
