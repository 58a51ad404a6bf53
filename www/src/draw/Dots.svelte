<script lang="ts">
  import type { Dot } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { CLASSES } from "../words.js";
  import type { Plane } from "./plane.js";

  const { plane, dots, opacity }: { plane: Plane; dots: Dot[]; opacity: number } = $props();
  const { theme } = getApp();
</script>

{#each CLASSES as name, label (name)}
  <path
    d={plane.dots(dots, label, 1.2 + plane.size / 200)}
    fill={theme.palette[name]}
    fill-opacity={opacity}
  />
{/each}
