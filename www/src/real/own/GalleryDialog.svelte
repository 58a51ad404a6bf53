<!-- @component The images behind a class, a confusion, a group or a step. -->
<script lang="ts">
  import Dialog from "../../shell/Dialog.svelte";
  import { clipped } from "../../words.js";
  import type { Gallery, Thumbnail } from "./galleries.js";
  import ImageList from "./ImageList.svelte";

  interface Props {
    gallery: Gallery;
    thumbnail?: Thumbnail | undefined;
    onopen?: ((image: number) => void) | undefined;
    onclose: () => void;
  }

  const { gallery, thumbnail, onopen, onclose }: Props = $props();
</script>

<Dialog title={clipped(gallery.title, 80)} shape="wide" {onclose}>
  <div class="stack">
    {#each gallery.parts as { heading, images } (heading)}
      <h3>{heading} <span class="note number">({images.length.toLocaleString("en")})</span></h3>
      <ImageList {images} shown={gallery.shown} {thumbnail} {onopen} />
    {:else}
      <p>There are no such images.</p>
    {/each}
    <p class="note">
      An arrow leads from an image’s label to the class that today’s prompts predict.
    </p>
  </div>
</Dialog>

<style>
  h3 {
    overflow-wrap: anywhere;
  }
</style>
