<!-- @component The model in use, the choice of another, and what this browser has stored. -->
<script lang="ts">
  import type { ModelAccess } from "./access.svelte.js";
  import type { Session } from "./session.svelte.js";
  import { megabytes } from "./words.js";

  const { session, onchoose }: { session: Session; onchoose: () => void } = $props();
  const id = $props.id();
  const { access, standard } = $derived(session);
  const known = $derived([...session.models.values()].filter(({ status }) => status));
  let name = $state("");
  let summary: HTMLElement;

  /** A tower that is partly downloaded has that share of its rounded weights. */
  function keptBytes({ status }: ModelAccess): number {
    const towers = status ? [status.text, status.vision] : [];
    return towers.reduce((sum, own) => sum + own.rounded * (1 - own.missing / own.bytes), 0);
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void session.choose(name);
  }

  function remove(own: ModelAccess): void {
    summary.focus();
    void own.remove();
  }
</script>

<section class="card stack" aria-label="The model">
  <p><b>Model</b> <span data-testid="model">{access.model.name}</span></p>
  {#each known as own (own.model.id)}
    <p class="note" data-testid="stored">
      {#if own.status?.isStored}
        This browser keeps {megabytes(keptBytes(own))} of {own === access ? "it" : own.model.name}.
      {:else}
        <span class="problem">
          The browser’s storage is full or forbidden, so some of {own.model.name} will be lost when this
          page closes.
        </span>
        <button class="inline" onclick={() => own.store()}>Store it again</button>
      {/if}
      {#if own !== session.chosen}
        <button class="inline" onclick={() => session.choose(own.model.id)}>
          Use <span class="visually-hidden">{own.model.name}</span>
        </button>
      {/if}
      <button class="inline" onclick={() => remove(own)}>
        Remove <span class="visually-hidden">{own.model.name}</span>
      </button>
    </p>
  {/each}
  <details>
    <summary class="note" bind:this={summary}>Use another model for your photos</summary>
    <form class="stack" onsubmit={submit}>
      <label class="note" for={id}>A SigLIP or CLIP model’s name on Hugging Face</label>
      <div class="field">
        <input
          {id}
          type="text"
          required
          placeholder="owner/model"
          autocapitalize="off"
          spellcheck="false"
          bind:value={name}
        />
        <button>Use</button>
      </div>
      <button type="button" onclick={onchoose}>Choose a model’s folder</button>
      {#if session.chosen !== standard}
        <button type="button" onclick={() => session.choose(standard.model.id)}>
          Use the default model
        </button>
      {/if}
    </form>
  </details>
</section>

<style>
  .stack {
    gap: 0.35rem;
    overflow-wrap: anywhere;
  }

  summary,
  button.inline {
    min-height: 1.5rem;
  }

  button.inline {
    min-width: 1.5rem;
    margin-right: 0.3rem;
  }

  form {
    margin-top: 0.2rem;
  }
</style>
