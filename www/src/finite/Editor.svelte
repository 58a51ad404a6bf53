<!-- @component Edits, loads and saves a finite world. -->
<script lang="ts">
  import type { Population } from "zeroshot-lab";

  import OpenFile from "../shell/OpenFile.svelte";
  import { getApp } from "../state/app.js";
  import { estimate, percent } from "../words.js";
  import { worldDrafts } from "./drafts.svelte.js";
  import type { Edit } from "./table.js";
  import Weights from "./Weights.svelte";

  const { image, exact }: { image: number; exact: Population | undefined } = $props();
  const { lab, address } = getApp();
  const id = $props.id();
  const drafts = worldDrafts(lab);
  const world = $derived(address.reading.live.world);
  const draft = $derived(drafts.of(world) ?? drafts.blank(world));
  const OPTIONAL = [
    ["prompts", "Write my own prompts"],
    ["pretraining_images", "Change how often each image appears in pre-training"],
  ] as const;

  function onedit(edit: Edit): void {
    drafts.keep(draft).edit(edit, address);
  }

  function open(file: Uint8Array): void {
    const world = lab.loadWorld(file);
    drafts.keep(drafts.of(world) ?? drafts.blank(world));
    address.edit({ world });
  }
</script>

<section class="card stack" aria-labelledby={id}>
  <header>
    <h3 {id}>Edit this world</h3>
    <p class="results number">
      {#if exact}Mean squared error: <b>{estimate(exact.mse)}</b>. Accuracy: direct
        <b>{percent(exact.direct_accuracy.value, 1)}</b>, indirect
        <b>{percent(exact.indirect_accuracy.value, 1)}</b>.{/if}
    </p>
    <button data-repeats disabled={!draft.canUndo} onclick={() => draft.undo(address)}>Undo</button>
    <OpenFile label="Load a file" onopen={open} />
    <button disabled={draft.error !== undefined} onclick={() => draft.save()}>Save as JSON</button>
  </header>
  <p class="note">
    Each weight says how often an image, a label and a caption occur together. Only the ratios
    between weights matter.
    {#if address.needsFile}
      <b>
        This world is too large for a link. To share it, save it and send the file with the link.
      </b>
    {:else}
      The page’s link includes your changes.
    {/if}
  </p>
  <Weights {draft} {image} isLarge={address.needsFile} {onedit} />
  <div class="options">
    {#each OPTIONAL as [part, label] (part)}
      <label class="toggle">
        <input
          type="checkbox"
          checked={draft.table[part] !== undefined}
          onchange={({ currentTarget }) =>
            onedit({ kind: "include", part, isOn: currentTarget.checked })}
        />
        {label}
      </label>
    {/each}
  </div>
  {#if draft.error}
    <div class="invalid" role="alert">
      <p class="problem">{draft.error}</p>
      <p>
        The results still show the last valid world. You can save or share this one once it is
        corrected. <button class="inline" onclick={() => draft.dropInvalidEdits(address)}>
          Undo this edit
        </button>
      </p>
    </div>
  {/if}
</section>

<style>
  header,
  .options {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem;
  }

  .options {
    gap: 0.2rem 1.5rem;
  }

  h3 {
    margin-right: 0.6rem;
  }

  .results {
    margin-right: auto;
  }

  .invalid {
    position: sticky;
    bottom: 0.5rem;
    padding: 0.5rem 0.7rem;
    border: 1px solid var(--alarm);
    border-radius: 0.5rem;
    background: var(--card);
  }
</style>
