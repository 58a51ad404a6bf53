<!-- @component A scene as the image encoder sees it. -->
<script lang="ts">
  import { getApp } from "../state/app.js";

  const { scene }: { scene: number } = $props();
  const { lab } = getApp();
  const pixels = $derived(lab.scenePixels(scene));
  const side = $derived(Math.sqrt(pixels.length / 3));
</script>

<svg
  viewBox="0 0 {side} {side}"
  shape-rendering="crispEdges"
  role="img"
  aria-label="The same picture in {side} by {side} pixels"
>
  {#each { length: side * side }, at (at)}
    <rect
      x={at % side}
      y={Math.floor(at / side)}
      width="1"
      height="1"
      fill="rgb({pixels.subarray(3 * at, 3 * at + 3).join()})"
    />
  {/each}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    border-radius: 7%;
  }
</style>
