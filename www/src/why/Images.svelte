<!-- @component The plane of images, with each predictor's contours and the chosen image. -->
<script lang="ts">
  import type { Field, Point, Snapshot } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import Dots from "../draw/Dots.svelte";
  import { type Key, classKeys, predictorKey } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import { probabilityColours, positionOf, probabilityAt } from "../draw/palette.js";
  import Pad, { type Place } from "../draw/Pad.svelte";
  import { Plane } from "../draw/plane.js";
  import Square from "../draw/Square.svelte";
  import { getApp } from "../state/app.js";
  import { runDetails } from "../state/training.svelte.js";
  import type { World } from "../state/world.svelte.js";
  import { CLASSES, percent } from "../words.js";
  import { dotRows, fieldRows, planeTable } from "../draw/tables.js";

  const { world, snapshot }: { world: World; snapshot: Snapshot | undefined } = $props();
  const { address, theme } = getApp();
  const LEVELS = [0.25, 0.5, 0.75];

  const scene = $derived(world.scene.value);
  const probe = $derived(world.probe.value);
  const extent = $derived(scene?.images.extent ?? 1);
  const { objective, classes, dim } = $derived(address.reading.live);
  const margin = $derived(snapshot?.margin);
  const direct = $derived(predictorKey("direct", theme.palette));
  const indirect = $derived(predictorKey("indirect", theme.palette));
  const trained = $derived(predictorKey(objective, theme.palette));
  const answers = $derived(
    probe
      ? `${CLASSES[1]}: direct ${percent(probe.direct)}, indirect ${percent(probe.indirect)}`
      : "…",
  );
  const [low, middle, high] = $derived(LEVELS.map((at) => percent(probabilityAt(at, classes))));

  function imageAt([right, up]: Place): Point {
    return new Plane(1, extent).at(right, 1 - up);
  }

  function nudge([right, up]: Place): void {
    const [{ along, across }, step] = [world.image, Number((extent / 20).toPrecision(1))];
    const inside = (value: number): number => Math.max(-extent, Math.min(extent, value));
    world.choose({ along: inside(along - right * step), across: inside(across + up * step) });
  }
</script>

{#snippet contour(plane: Plane, field: Field, level: number, key: Key, isBoundary: boolean)}
  <path
    d={plane.contour(field, level)}
    fill="none"
    stroke={key.colour}
    stroke-dasharray={key.dash}
    stroke-width={isBoundary ? 2.2 : 1}
    stroke-linejoin="round"
  />
{/snippet}

<Card
  title="Images"
  isLive
  details={[
    `The selected image is circled. Its probability of ${answers}.`,
    ...(margin ? runDetails(trained.label, snapshot) : []),
  ]}
  keys={[...classKeys(theme.palette, classes), direct, indirect, ...(margin ? [trained] : [])]}
  table={() =>
    planeTable(
      dotRows("image", scene?.images.dots),
      fieldRows("direct", scene?.direct, extent),
      fieldRows("indirect", scene?.indirect, extent),
      fieldRows(`${objective}_margin`, margin, extent),
    )}
>
  <!-- In a narrow window, the card of the two predictors is out of sight, and so may be whatever follows the plane. -->
  <p class="answers number">
    {#each ["direct", "indirect"] as const as name (name)}
      <span>{name}: {probe ? percent(probe[name]) : "…"} {CLASSES[1]}</span>
    {/each}
  </p>
  <Pad
    label="The selected image. The arrow keys move it."
    value={[0.5 - world.image.along / (2 * extent), answers]}
    grab={() => (place) => scene && world.choose(imageAt(place))}
    hover={(place) => (world.hovered = place && imageAt(place))}
    {nudge}
  >
    <Square {extent} label="Images of each class" message={world.scene.error}>
      {#snippet children(plane)}
        {#if scene}
          <Dots {plane} dots={scene.images.dots} opacity={0.6} />
          {#each LEVELS as level (level)}
            {@render contour(
              plane,
              scene.direct,
              probabilityAt(level, classes),
              direct,
              level === 0.5,
            )}
            {@render contour(
              plane,
              scene.indirect,
              probabilityAt(level, classes),
              indirect,
              level === 0.5,
            )}
          {/each}
        {/if}
        {#if margin}{@render contour(plane, margin, 0, trained, true)}{/if}
        {#if probe}
          {const [x, y] = $derived(plane.pixel(probe.image))}
          <circle cx={x} cy={y} r="11" fill={theme.palette.card} />
          <circle
            cx={x}
            cy={y}
            r="8"
            fill={probabilityColours(theme.palette, classes)(positionOf(probe.direct, classes))}
            stroke={theme.palette.ink}
            stroke-width="2.5"
          />
          {#if !world.hasChosen && !world.hovered}
            <Label
              x={Math.min(x, plane.size - 52)}
              y={y - 17}
              text="choose an image"
              colour={theme.palette.ink}
            />
          {/if}
        {/if}
      {/snippet}
    </Square>
  </Pad>
  {#snippet notes()}
    <p class="note">
      Each point stands for an image. The probability of “{CLASSES[1]}” is {middle} on the thick lines,
      and {low} or {high} on the thin ones.
      {#if dim > 2 && classes === 2}A point’s height is its distance from the line through the class
        means.{/if}
    </p>
  {/snippet}
</Card>

<style>
  .answers {
    margin-top: 0.2rem;
    font-size: 0.8rem;
    font-weight: 620;
  }

  /* These never wrap, so the plane stays where it is while the numbers change. */
  span {
    display: block;
    white-space: nowrap;
  }

  @media (width >= 62rem) {
    .answers {
      display: none;
    }
  }
</style>
