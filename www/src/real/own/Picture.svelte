<!-- @component The thumbnail of one image, in a square that keeps its place while it loads. -->
<script lang="ts">
  import type { Thumbnail } from "./galleries.js";

  const { image, thumbnail, alt }: { image: number; thumbnail: Thumbnail; alt: string } = $props();
</script>

<span>
  {#await thumbnail(image) then src}
    {#if src}<img {src} {alt} />{/if}
  {:catch}
    <span class="note">This picture could not be shown.</span>
  {/await}
</span>

<style>
  span:not(.note) {
    display: block;
    position: relative;
    width: 100%;
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: 0.45rem;
    background: var(--page);
  }

  img {
    position: absolute;
    width: 100%;
    height: 100%;
    inset: 0;
    object-fit: contain;
  }
</style>
