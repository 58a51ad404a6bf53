<!-- @component The plane of images, with each predictor's contours and the image pointed at. -->
<script lang="ts">
  import type { Field, Snapshot } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import Dots from "../draw/Dots.svelte";
  import { type Key, classKeys, predictorKey } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import { beliefScale } from "../draw/palette.js";
  import { Plane } from "../draw/plane.js";
  import Square from "../draw/Square.svelte";
  import { getApp } from "../state/app.js";
  import { runDetails } from "../state/training.svelte.js";
  import type { World } from "../state/world.svelte.js";
  import { CLASSES, percent } from "../words.js";
  import { dotRows, fieldRows, planeTable } from "../draw/tables.js";

  const { world, snapshot }: { world: World; snapshot: Snapshot | undefined } = $props();
  const { address, theme } = getApp();
  const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };

  const scene = $derived(world.scene.value);
  const probe = $derived(world.probe.value);
  const extent = $derived(scene?.images.extent ?? 1);
  const { objective, classes, dim } = $derived(address.reading.live);
  const margin = $derived(snapshot?.margin);
  const direct = $derived(predictorKey("direct", theme.palette));
  const indirect = $derived(predictorKey("indirect", theme.palette));
  const trained = $derived(predictorKey(objective, theme.palette));
  let hasPointed = $state(false);

  function point(event: PointerEvent & { currentTarget: HTMLElement }): void {
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    world.image = new Plane(width, extent).at(event.clientX - left, event.clientY - top);
    hasPointed = true;
  }

  function nudge(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const steps = new Plane(40, extent);
    world.image = steps.at(steps.x(world.image) + arrow[0], steps.y(world.image) + arrow[1]);
    hasPointed = true;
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
  details={margin ? runDetails(trained.label, snapshot) : []}
  keys={[...classKeys(theme.palette, classes), direct, indirect, ...(margin ? [trained] : [])]}
  table={() =>
    planeTable(
      dotRows("image", scene?.images.dots),
      fieldRows("direct", scene?.direct, extent),
      fieldRows("indirect", scene?.indirect, extent),
      fieldRows(`${objective}_margin`, margin, extent),
    )}
>
  <div
    role="slider"
    tabindex="0"
    aria-label="The image pointed at. Arrow keys move it."
    aria-valuenow={Math.round(new Plane(100, extent).x(world.image))}
    aria-valuetext={probe &&
      `${CLASSES[1]}: direct ${percent(probe.direct)}, indirect ${percent(probe.indirect)}`}
    onpointerdown={point}
    onpointermove={point}
    onkeydown={nudge}
  >
    <Square {extent} label="Images of each class" message={world.scene.error}>
      {#snippet children(plane)}
        {#if scene}
          <Dots {plane} dots={scene.images.dots} opacity={0.6} />
          {#each [0.25, 0.5, 0.75] as level (level)}
            {@render contour(plane, scene.direct, level, direct, level === 0.5)}
            {@render contour(plane, scene.indirect, level, indirect, level === 0.5)}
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
            fill={beliefScale(theme.palette, classes)(probe.direct)}
            stroke={theme.palette.ink}
            stroke-width="2.5"
          />
          {#if !hasPointed}
            <Label
              x={Math.min(x, plane.size - 52)}
              y={y - 17}
              text="point at an image"
              colour={theme.palette.ink}
            />
          {/if}
        {/if}
      {/snippet}
    </Square>
  </div>
  {#snippet notes()}
    <p class="note">
      A point stands for an image. Thick lines are even odds{classes > 2
        ? ` of ${CLASSES[1]}`
        : ""}; thin, 25% and 75%.
      {#if dim > 2 && classes === 2}Height is the distance from the line through the classes.{/if}
    </p>
  {/snippet}
</Card>

<style>
  div {
    cursor: crosshair;
    touch-action: pan-y pinch-zoom;
    user-select: none;
  }
</style>
