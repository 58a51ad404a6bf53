<!-- @component The embeddings of images and of captions, and each class's vector. -->
<script lang="ts">
  import type { Picture, Point } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import Dots from "./Dots.svelte";
  import Label from "./Label.svelte";
  import { classColour } from "./palette.js";
  import { type Plane, shapes } from "./plane.js";

  /** `second` is what to call the captions. */
  const { plane, picture, second }: { plane: Plane; picture: Picture; second: string } = $props();
  const { theme } = getApp();
  const { layout, origin } = $derived(picture);

  function arc(plane: Plane, origin: Point, radius: number, opening: number): string {
    const r = radius * plane.scale;
    const [dx, dy] = [r * Math.sin(opening), r * Math.cos(opening)];
    return `M${plane.x(origin) - dx},${plane.y(origin) - dy}a${r},${r} 0 0 1 ${2 * dx},0`;
  }
</script>

{#if layout.kind === "fan"}
  {#each layout.radii as radius, position (position)}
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
{#if layout.kind === "fan"}
  <Label x={8} y={16} text="images" anchor="start" />
  <Label x={8} y={0.62 * plane.size} text={second} anchor="start" />
{/if}
