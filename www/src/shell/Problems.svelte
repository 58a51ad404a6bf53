<script lang="ts">
  import { worldDrafts } from "../finite/drafts.svelte.js";
  import { getApp } from "../state/app.js";
  import { watch } from "../state/watch.svelte.js";
  import OpenFile from "./OpenFile.svelte";

  const { lab, address } = getApp();
  const problems = $derived(address.reading.problems);
  const missing = $derived(/^world: "(file-\w+)"/m.exec(problems.join("\n"))?.[1]);

  // A large world that was edited in this tab comes back by itself after a reload.
  watch(
    () => missing ?? "",
    () => {
      const world = missing && worldDrafts(lab).of(missing)?.load();
      if (world) address.replace(lab.edit(address.reading.link, { world }).link);
    },
  );

  function supply(file: Uint8Array): void {
    if (lab.loadWorld(file) !== missing)
      throw new Error("The world in this file is not the one that the link refers to.");
    address.reopen();
    keepFocus();
  }

  /** The button is about to vanish, and would take the focus with it. */
  function keepFocus(): void {
    document.querySelector<HTMLElement>("nav [aria-current]")?.focus();
  }
</script>

{#if problems.length > 0}
  <div class="card" role="alert">
    <p>
      <b>Part of this link could not be read.</b> The other settings were loaded, but nothing will run
      until you continue.
    </p>
    <ul class="problem">
      {#each problems as problem, position (position)}<li>{problem}</li>{/each}
    </ul>
    <div class="row">
      {#if missing}<OpenFile label="Load the world’s file" onopen={supply} />{/if}
      <button
        onclick={() => {
          address.edit({});
          keepFocus();
        }}
      >
        Continue with the other settings
      </button>
    </div>
  </div>
{/if}

<style>
  .card {
    margin-bottom: 1rem;
    border-color: var(--alarm);
  }

  ul {
    max-height: 12rem;
    margin: 0.3rem 0 0.6rem;
    padding-left: 1.2rem;
    overflow-y: auto;
  }
</style>
