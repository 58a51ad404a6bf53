<!-- @component What the encoders make of images and prompts, while they train. -->
<script lang="ts">
  import type { Layout, Point, Snapshot } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import Dots from "../draw/Dots.svelte";
  import { MARKS, classKeys } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import { classColour } from "../draw/palette.js";
  import { type Plane, shapes } from "../draw/plane.js";
  import Square from "../draw/Square.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { short } from "../words.js";
  import { dotRows, planeTable } from "../draw/tables.js";

  const { snapshot }: { snapshot: Answer<Snapshot | undefined> } = $props();
  const { address, theme } = getApp();
  const picture = $derived(snapshot.value?.picture);
  const message = $derived(snapshot.error ?? (picture === null ? "This run diverged." : undefined));

  function describe(layout: Layout): string {
    if (layout.kind === "plane") return "Prompts are the paler points.";
    if (layout.kind === "principal") return "Seen along their two widest directions.";
    const where = layout.apart ? "on opposite sides of" : "of";
    return `Each arc is ${short(layout.degrees)}° ${where} a circle.`;
  }

  function arc(plane: Plane, origin: Point, radius: number, opening: number): string {
    const r = radius * plane.scale;
    const [dx, dy] = [r * Math.sin(opening), r * Math.cos(opening)];
    return `M${plane.x(origin) - dx},${plane.y(origin) - dy}a${r},${r} 0 0 1 ${2 * dx},0`;
  }
</script>

<Card
  title="Embeddings"
  isLive
  keys={[
    ...classKeys(theme.palette, address.reading.live.classes),
    { label: "class vector", colour: theme.palette.muted, dash: "none", mark: MARKS.circle },
  ]}
  table={() =>
    planeTable(
      dotRows("image", picture?.images),
      dotRows("prompt", picture?.prompts),
      dotRows("class_vector", picture?.classes),
    )}
>
  <Square extent={1.06} label="The embeddings of images and prompts" {message}>
    {#snippet children(plane)}
      {#if picture}
        {const { layout, origin, probe } = $derived(picture)}
        {#if layout.kind === "fan"}
          {#each layout.radii as radius (radius)}
            <path
              d={arc(plane, origin, radius, layout.opening * 1.04)}
              fill="none"
              stroke={theme.palette.page}
              stroke-width={0.43 * plane.scale}
            />
          {/each}
        {/if}
        <Dots {plane} dots={picture.prompts} opacity={layout.kind === "fan" ? 0.6 : 0.22} />
        <Dots {plane} dots={picture.images} opacity={0.7} />
        {#each picture.classes as { at, label } (label)}
          {const colour = $derived(classColour(theme.palette, label))}
          <path
            d="M{plane.x(origin)},{plane.y(origin)}L{plane.x(at)},{plane.y(at)}"
            stroke={colour}
            stroke-width="2.2"
            stroke-linecap="round"
          />
          <path
            d={shapes(label, [plane.pixel(at)], 7)}
            fill={colour}
            stroke={theme.palette.card}
            stroke-width="2"
          />
        {/each}
        <circle
          cx={plane.x(probe)}
          cy={plane.y(probe)}
          r="7"
          fill={theme.palette.card}
          fill-opacity="0.6"
          stroke={theme.palette.ink}
          stroke-width="2.5"
        />
        {#if layout.kind === "fan"}
          <Label x={8} y={16} text="images" anchor="start" />
          <Label x={8} y={0.62 * plane.size} text="prompts" anchor="start" />
        {/if}
      {/if}
    {/snippet}
  </Square>
  {#snippet notes()}
    <p class="note">
      {#if picture}
        An image takes the class whose prompts it lines up with. {describe(picture.layout)}
      {:else if picture === null}
        Its numbers overflowed. Try a smaller <code>learning_rate</code>.
      {/if}
    </p>
  {/snippet}
</Card>
