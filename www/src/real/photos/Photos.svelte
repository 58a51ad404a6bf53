<!-- @component A pretrained model sorts sample pictures, or the user's own photos, by typed classes. -->
<script lang="ts">
  import Later from "../../shell/Later.svelte";
  import { getApp } from "../../state/app.js";
  import { chosenFiles } from "../own/dropped.js";
  import Results from "../own/Results.svelte";
  import Download from "./Download.svelte";
  import Models from "./Models.svelte";
  import OnePhoto from "./OnePhoto.svelte";
  import Piles from "./Piles.svelte";
  import Prompts from "./Prompts.svelte";
  import { OWN, photoSession } from "./session.svelte.js";
  import YourFiles, { type Chosen } from "./YourFiles.svelte";

  const { isDraggedOver }: { isDraggedOver: boolean } = $props();
  const { lab, address } = getApp();
  const session = photoSession(lab);
  const { sample, sorted } = $derived(session);
  const sources = [...Object.entries(session.samples), [OWN, { title: "Your photos" }] as const];
  let input: HTMLInputElement;
  let chosen: Chosen = "photos";
  /** The path of the photo that is open. */
  let opened = $state<string>();

  $effect(() => void (session.seed = address.reading.live.seed));

  function choose(kind: Chosen): void {
    [chosen, input.value] = [kind, ""];
    input.webkitdirectory = kind === "folder" || kind === "model";
    input.multiple = kind !== "labels";
    input.click();
  }

  function take(): void {
    const [first] = input.files ?? [];
    if (!first) return;
    if (chosen === "labels") session.table = first;
    else if (chosen === "model") void session.choose(chosenFiles(input.files));
    else void session.add(() => chosenFiles(input.files));
  }
</script>

<input type="file" hidden onchange={take} bind:this={input} />

<p class="lead">
  A real pretrained model sorts pictures into the classes that you type. Drop your own photos
  anywhere on this page: they never leave your machine.
</p>
<h2 class="visually-hidden">Photos</h2>
<div class={["layout", { over: isDraggedOver }]}>
  <div class="row sources">
    <div class="row chips" role="group" aria-label="Pictures">
      {#each sources as [name, { title }] (name)}
        <button aria-pressed={session.source === name} onclick={() => (session.source = name)}>
          {title}
        </button>
      {/each}
    </div>
    {#if sample}
      <div class="row chips">
        <button class="primary" onclick={() => choose("photos")}>Choose photos</button>
        <button onclick={() => choose("folder")}>Choose a folder</button>
      </div>
    {/if}
  </div>
  <div class="prompts"><Prompts {session} /></div>
  <div class="stack main">
    {#if session.problem}<p class="problem" role="alert">{session.problem}</p>{/if}
    <Download {session} />
    {#if !sample}<YourFiles {session} onchoose={choose} />{/if}
    {#if session.photos.length > 0}<Piles {session} onopen={(path) => (opened = path)} />{/if}
  </div>
  <div class="models"><Models {session} onchoose={() => choose("model")} /></div>
</div>

{#if sorted}
  <section class="part stack" aria-label="The report">
    <Results
      analysis={session.analysis}
      thumbnail={(image) => sorted.photos[image]?.url}
      onopen={(image) => (opened = sorted.photos[image]?.path)}
    />
  </section>
{/if}
{#if opened !== undefined}
  <OnePhoto {session} path={opened} onclose={() => (opened = undefined)} />
{/if}
<Later load={() => import("./Recomputed.svelte")} isQuiet />

<style>
  .layout {
    display: grid;
    grid-template:
      "sources sources" auto
      "prompts main" auto
      "models main" 1fr / 18rem minmax(0, 1fr);
    align-items: start;
    gap: 0.7rem;
  }

  .sources {
    grid-area: sources;
    justify-content: space-between;
    row-gap: 0.5rem;
  }

  .prompts {
    grid-area: prompts;
  }

  .main {
    grid-area: main;
  }

  .models {
    grid-area: models;
  }

  .chips {
    gap: 0.35rem;
  }

  [aria-pressed] {
    border-radius: 2rem;
    font-size: 0.84rem;
  }

  [aria-pressed="true"] {
    border-color: var(--indirect);
    background: color-mix(in srgb, var(--indirect) 12%, var(--card));
    box-shadow: inset 0 0 0 1px var(--indirect);
    font-weight: 640;
  }

  .over {
    border-radius: 0.75rem;
    outline: 2px dashed var(--indirect);
    outline-offset: 0.3rem;
  }

  @media (width < 46rem) {
    .layout {
      grid-template: "sources" "prompts" "main" "models" / minmax(0, 1fr);
    }
  }
</style>
