<script lang="ts">
  import type { Dot } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { classColour } from "./palette.js";
  import type { Plane } from "./plane.js";

  interface Props {
    plane: Plane;
    dots: Dot[];
    opacity: number;
    scale?: number;
  }

  const { plane, dots, opacity, scale = 1 }: Props = $props();
  const { theme } = getApp();
</script>

{#each new Set(dots.map((dot) => dot.label)) as label (label)}
  <path
    d={plane.dots(dots, label, scale * (1.2 + plane.size / 200))}
    fill={classColour(theme.palette, label)}
    fill-opacity={opacity}
  />
{/each}
