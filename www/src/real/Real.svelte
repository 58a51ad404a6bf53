<!-- @component The fifth screen: the paper's experiments on real images. -->
<script lang="ts">
  import type { RealImages } from "zeroshot-lab";
  import Choice from "../shell/Choice.svelte";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";
  import { droppedFiles } from "./own/dropped.js";

  const { lab, address } = getApp();
  const SOURCES: Record<RealImages, string> = { emoji: "Emoji", files: "Your own embeddings" };
  const images = $derived(address.reading.live.images);
  let isDraggedOver = $state(false);

  /** Files that are dropped anywhere on this screen go to "Your own embeddings". */
  async function drag(event: DragEvent): Promise<void> {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDraggedOver = event.type === "dragover";
    if (event.type !== "drop") return;
    const files = droppedFiles(event.dataTransfer);
    // A failure is shown by `add`, which only comes to it once its module has loaded.
    files.catch(() => {});
    if (images !== "files") address.edit({ images: "files" });
    const { ownEvaluation } = await import("./own/evaluation.svelte.js");
    await ownEvaluation(lab).add(() => files);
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
{#if images === "files"}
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
