<!-- @component The user's files: how to add them, how far they have been embedded, and which were skipped. -->
<script lang="ts" module>
  /** What a file picker is opened for. */
  export type Chosen = "photos" | "folder" | "labels" | "model";
</script>

<script lang="ts">
  import { tick } from "svelte";
  import { csv, save } from "../../draw/download.js";
  import Icon from "../../shell/Icon.svelte";
  import { counted, duration } from "../../words.js";
  import { embeddingsFile } from "./saved.js";
  import type { Session } from "./session.svelte.js";

  const { session, onchoose }: { session: Session; onchoose: (kind: Chosen) => void } = $props();
  const LISTED = 200;
  const { album, table } = $derived(session);
  const { files, photos, skipped, waiting, secondsLeft } = $derived(album);
  const isRunning = $derived(session.chosen.isReady("vision") && !album.isComplete);
  let section: HTMLElement;

  /** Does something that removes the focused button. */
  async function removing(change: () => void): Promise<void> {
    change();
    await tick();
    section.querySelector("button")?.focus();
  }

  function saveSkipped(): void {
    const rows = skipped.map(({ file, problem }) => [file.name, problem]);
    save("skipped.csv", csv([["file", "reason"], ...rows]));
  }
</script>

<section
  class={["card stack", { empty: files.length === 0 }]}
  aria-label="Your photos"
  bind:this={section}
>
  {#if files.length === 0}
    <h3>Drop photos or a folder here</h3>
    <div class="row">
      <button class="primary" onclick={() => onchoose("photos")}>Choose photos</button>
      <button onclick={() => onchoose("folder")}>Choose a folder</button>
    </div>
    <p class="note">
      JPEG, PNG, WebP, GIF, BMP and TIFF files work. Labels are optional: a photo in a folder such
      as “cat” has that label, or you can add a table of file names and labels.
    </p>
  {:else}
    <div class="row">
      <p class="count number" data-testid="embedded">
        {#if album.isComplete}
          <b>{counted(photos.length, "photo")}</b>
        {:else}
          <b>
            {(files.length - waiting.length).toLocaleString("en")} of {counted(
              files.length,
              "file",
            )}
          </b>
          done{#if secondsLeft !== undefined}, about {duration(secondsLeft)} left{/if}
        {/if}
      </p>
      <button onclick={() => onchoose("photos")}>Add photos</button>
      <button onclick={() => onchoose("folder")}>Add a folder</button>
      <button onclick={() => onchoose("labels")}>Add labels</button>
      <button
        disabled={photos.length === 0}
        onclick={() => save("photos.npz", embeddingsFile(session))}
      >
        <Icon name="download" /> Save embeddings
      </button>
      <button onclick={() => removing(() => session.clear())}>Clear</button>
    </div>
    {#if isRunning}
      <div class="field">
        <progress aria-label="Photos embedded" value={1 - waiting.length / files.length}></progress>
        <button onclick={() => (album.isPaused = !album.isPaused)}>
          {album.isPaused ? "Continue" : "Pause"}
        </button>
      </div>
    {/if}
  {/if}
  {#if table}
    <p class="note">
      The labels come from {table.name}.
      <button class="inline" onclick={() => removing(() => (session.table = undefined))}>
        Remove the table
      </button>
    </p>
  {/if}
  {#if session.labelProblem}<p class="problem" role="alert">{session.labelProblem}</p>{/if}
  {#if skipped.length > 0}
    <details data-testid="skipped">
      <summary class="problem">
        {counted(skipped.length, "file")}
        {skipped.length === 1 ? "was" : "were"} skipped
      </summary>
      <ul class="note">
        {#each skipped.slice(0, LISTED) as { file, problem } (file.name)}
          <li><b>{file.name}</b>: {problem}</li>
        {/each}
      </ul>
      <button onclick={saveSkipped}><Icon name="download" /> Save the whole list</button>
    </details>
  {/if}
  <p class="visually-hidden" role="status">
    {#if files.length > 0 && album.isComplete}
      {counted(photos.length, "photo")} embedded, and {counted(skipped.length, "file")} skipped.
    {/if}
  </p>
</section>

<style>
  section {
    gap: 0.45rem;
    overflow-wrap: anywhere;
  }

  .row {
    gap: 0.35rem;
  }

  .count {
    flex: 1 0 11rem;
  }

  .empty {
    justify-items: center;
    gap: 0.8rem;
    padding: clamp(1.5rem, 8vw, 6rem) 1rem;
    border: 2px dashed var(--edge);
    text-align: center;
  }

  .empty h3 {
    font-size: 1.35rem;
  }

  .empty p {
    max-width: 32rem;
  }

  .field {
    align-items: center;
  }

  progress {
    width: 100%;
  }

  summary {
    min-height: 1.5rem;
    white-space: normal;
  }

  ul {
    margin: 0.2rem 0 0.4rem;
    padding-left: 1.1rem;
  }
</style>
