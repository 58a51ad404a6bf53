<!-- @component The fifth screen: the paper's experiments on real images. -->
<script lang="ts">
  import type { RealImages } from "zeroshot-lab";
  import Choice from "../shell/Choice.svelte";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";
  import { droppedFiles } from "./own/dropped.js";

  const app = getApp();
  const { address } = app;
  const SOURCES: Record<RealImages, string> = {
    photos: "Photos",
    emoji: "Emoji",
    files: "Your own embeddings",
  };
  const images = $derived(address.reading.live.images);
  let isDraggedOver = $state(false);

  /** Files that are dropped anywhere on this screen go to the tab that can read them. */
  async function drag(event: DragEvent): Promise<void> {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDraggedOver = event.type === "dragover";
    if (event.type !== "drop") return;
    const files = droppedFiles(event.dataTransfer);
    // The tab shows a failure, but only once its module has loaded.
    files.catch(() => {});
    await (await import("./receive.js")).receive(app, files);
  }
</script>

<svelte:window ondragover={drag} ondragleave={drag} ondrop={drag} />

<div class="title">
  <h1>Does it hold on real images?</h1>
  <Choice
    label="Images"
    options={SOURCES}
    value={images}
    onchoose={(images) => address.edit({ images })}
  />
</div>
{#if images === "photos"}
  <Later load={() => import("./photos/Photos.svelte")} props={{ isDraggedOver }} />
{:else if images === "files"}
  <Later load={() => import("./own/Own.svelte")} props={{ isDraggedOver }} />
{:else}
  <Later load={() => import("./emoji/Emoji.svelte")} />
{/if}
<Later load={() => import("./published/Published.svelte")} isQuiet />

<style>
  .title {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.5rem;
    align-items: center;
    justify-content: space-between;
  }
</style>
