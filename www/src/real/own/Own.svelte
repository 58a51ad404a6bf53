<!-- @component The tab for the user's own embeddings: their files, and the results. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { getApp } from "../../state/app.js";
  import { receive } from "../receive.js";
  import Attention from "./Attention.svelte";
  import { chosenFiles } from "./dropped.js";
  import { ownEvaluation } from "./evaluation.svelte.js";
  import Files from "./Files.svelte";
  import Results from "./Results.svelte";
  import Understood from "./Understood.svelte";
  import Welcome from "./Welcome.svelte";

  const { isDraggedOver }: { isDraggedOver: boolean } = $props();
  const app = getApp();
  const { lab, address } = app;
  const own = ownEvaluation(lab);
  const seed = $derived(address.reading.live.seed);
  let input: HTMLInputElement;
  let stack: HTMLElement;

  $effect(() => {
    const settings = [seed, own.draws] as const;
    untrack(() => own.follow(...settings));
  });

  // Adding the first files, removing the last and answering a question all remove the focused button.
  const isEmpty = $derived(own.parts.length === 0 && !own.sample);
  let isFirstRender = true;
  $effect(() => {
    void [isEmpty, own.question];
    if (!isFirstRender && document.activeElement === document.body) {
      stack.querySelector("button")?.focus({ preventScroll: true });
    }
    isFirstRender = false;
  });

  const picked = async (): Promise<File[]> => chosenFiles(input.files);

  function choose(isFolder: boolean): void {
    input.value = "";
    input.webkitdirectory = isFolder;
    input.click();
  }
</script>

<input
  type="file"
  multiple
  hidden
  onchange={() => input.files?.length && receive(app, picked())}
  bind:this={input}
/>

<p class="lead">
  Bring your own model’s embeddings to find out what would help most: more prompts, better wording
  or labels. The files are read in this page, and nothing leaves your machine.
</p>
<div class={["stack", { over: isDraggedOver }]} bind:this={stack}>
  <Attention {own} />
  {#if isEmpty}
    <Welcome {own} onchoose={choose} />
  {:else}
    <h2 class="visually-hidden">Your own embeddings</h2>
    <div class="halves">
      <Files {own} onchoose={choose} />
      <Understood {own} {seed} />
    </div>
  {/if}
  <Results analysis={own.analysis} hasStatus={false} />
</div>

<style>
  .over {
    border-radius: 0.75rem;
    outline: 2px dashed var(--indirect);
    outline-offset: 0.3rem;
  }
</style>
