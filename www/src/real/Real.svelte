<!-- @component The fifth screen: the paper's experiments on real images. -->
<script lang="ts">
  import type { RealImages } from "zeroshot-lab";
  import Choice from "../shell/Choice.svelte";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";

  const { address } = getApp();
  const SOURCES: Record<RealImages, string> = { emoji: "Emoji", files: "Your own embeddings" };
  const images = $derived(address.reading.live.images);
</script>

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
  <Later load={() => import("./own/Own.svelte")} />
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
