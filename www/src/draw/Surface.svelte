<!-- @component A function of images or captions: shaded over a plane, or as a bar for each name. -->
<script lang="ts">
  import { interpolateLab } from "d3-interpolate";
  import type { Snippet } from "svelte";
  import type { Canvas } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { clipped, percent, short } from "../words.js";
  import Card from "./Card.svelte";
  import Dots from "./Dots.svelte";
  import { type Key, MARKS } from "./keys.js";
  import Label from "./Label.svelte";
  import { classColour, probabilityAt, paleProbabilityColours } from "./palette.js";
  import Square from "./Square.svelte";
  import { fieldRows, planeTable } from "./tables.js";

  interface Props {
    title: string;
    name?: string;
    canvas: Canvas | undefined;
    values: number[] | undefined;
    /** If the values are probabilities: their class, and the style of their contours. Otherwise they are signed. */
    probability?: { of: string; key: Key };
    /** A second set of probabilities, drawn for comparison. */
    against?: { values: number[] | undefined; key: Key };
    isStale: boolean;
    message?: string;
    details?: string[];
    notes?: Snippet;
  }

  const {
    title,
    name,
    canvas,
    values,
    probability,
    against,
    isStale,
    message,
    details,
    notes,
  }: Props = $props();
  const { address, theme } = getApp();
  const CHANCES = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95];
  const SIGNED = [-2.5, -1.75, -1.25, -0.75, -0.25, 0.25, 0.75, 1.25, 1.75, 2.5];
  const MAX_NAMES = 12;
  /** The least height of a name with its bar, in pixels. A list grows past its square to keep it. */
  const MIN_ROW = 26;

  const { palette } = $derived(theme);
  const classes = $derived(address.reading.classes);
  const paleColour = $derived(paleProbabilityColours(palette, classes));
  const levelsAt = (positions: number[]): number[] =>
    positions.map((at) => probabilityAt(at, classes));
  /** The colour above the contour level at `position`. Position −1 is below every level. */
  const band = (position: number): string =>
    probability
      ? paleColour((position + 1) / 10)
      : interpolateLab(
          palette.card,
          position < 4 ? palette.rule : palette.density,
        )(0.13 * Math.abs(position - 4));
  const block = (label: string, position: number): Key => ({
    label,
    colour: band(position),
    mark: MARKS.block,
  });
  const names = $derived(canvas?.kind === "list" ? canvas.names.slice(0, MAX_NAMES) : []);
  const lines = $derived([
    ...(against ? [against] : []),
    ...(probability ? [{ values, key: probability.key }] : []),
  ]);
  const keys = $derived(
    probability
      ? [
          block(
            `${clipped(probability.of, 14)}${canvas?.kind === "list" ? "" : ` over ${percent(probabilityAt(0.5, classes))}`}`,
            9,
          ),
          ...lines.slice(0, canvas?.kind === "list" ? -1 : 2).map(({ key }) => key),
        ]
      : [block("negative", 0), block("positive", 8)],
  );
</script>

<Card
  {title}
  {name}
  {keys}
  {notes}
  {details}
  isLive
  table={() =>
    canvas?.kind === "plane"
      ? planeTable(fieldRows("value", values && { size: canvas.size, values }, canvas.panel.extent))
      : [["name", "value"], ...(canvas?.names ?? []).map((name, i) => [name, values?.[i] ?? null])]}
>
  <div class={{ stale: isStale }}>
    <Square
      extent={canvas?.kind === "plane" ? canvas.panel.extent : 1}
      label={title}
      {message}
      minHeight={8 + MIN_ROW * names.length}
    >
      {#snippet children(plane)}
        {#if values && canvas?.kind === "plane"}
          {const { size } = $derived(canvas)}
          <rect width={plane.size} height={plane.size} fill={band(-1)} />
          {#each probability ? levelsAt(CHANCES) : SIGNED as level, position (position)}
            <path d={plane.contour({ size, values }, level)} fill={band(position)} />
          {/each}
          <Dots {plane} dots={canvas.panel.dots} opacity={0.45} scale={0.75} />
          {#each lines as { values = [], key }, position (position)}
            {#each levelsAt([0.25, 0.5, 0.75]) as level, i (i)}
              <path
                d={plane.contour({ size, values }, level)}
                fill="none"
                stroke={key.colour}
                stroke-dasharray={key.dash}
                stroke-width={i === 1 ? 2.2 : 1}
              />
            {/each}
          {/each}
        {:else if values && canvas?.kind === "list"}
          {const row = $derived(Math.max(MIN_ROW, (plane.size - 8) / Math.max(4, names.length)))}
          {const most = $derived(Math.max(1, ...values.slice(0, MAX_NAMES).map(Math.abs)))}
          {const x = $derived(
            (value: number): number =>
              8 +
              (plane.size - 16) *
                (probability ? Math.min(1, Math.max(0, value)) : 0.5 + value / (2 * most)),
          )}
          {#each names as name, i (i)}
            {const [value, top, height] = $derived([
              values[i] ?? 0,
              4 + i * row,
              Math.min(22, row - 19),
            ])}
            <Label
              x={8}
              y={top + 12}
              text={clipped(name, (plane.size - 52) / 6)}
              anchor="start"
              colour={palette.ink}
            />
            <Label
              x={plane.size - 8}
              y={top + 12}
              text={probability ? percent(value) : short(Number(value.toFixed(2)))}
              anchor="end"
            />
            <rect
              x={Math.min(x(0), x(value))}
              y={top + 16}
              width={Math.abs(x(value) - x(0)) + 1}
              {height}
              fill={probability ? classColour(palette, 1) : band(value < 0 ? 0 : 8)}
              fill-opacity={probability ? 0.55 : 1}
            />
            {#if against}<path
                d="M{x(against.values?.[i] ?? 0)},{top + 14}v{height + 4}"
                stroke={against.key.colour}
                stroke-width="2.5"
              />{/if}
          {/each}
        {/if}
      {/snippet}
    </Square>
  </div>
  {#if canvas?.kind === "list" && canvas.names.length > MAX_NAMES}
    <p class="note">
      Only the first {MAX_NAMES} of {canvas.names.length} are shown. The CSV download has them all.
    </p>
  {/if}
</Card>
