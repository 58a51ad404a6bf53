<!-- @component Each array or table in the files, with its shape, its type and its role. -->
<script lang="ts">
  import type { AssignedPart, Dataset, Role } from "zeroshot-lab/embeddings";
  import { save } from "../../draw/download.js";
  import Icon from "../../shell/Icon.svelte";
  import type { OwnEvaluation } from "./evaluation.svelte.js";
  import { exampleFiles } from "./examples.js";
  import { SET_ROLES, SINGLE_ROLES } from "./parts.js";

  const { own, onchoose }: { own: OwnEvaluation; onchoose: (isFolder: boolean) => void } = $props();
  const sets = $derived(own.sets);
  let add: HTMLElement;

  /** An option's value is a role, followed by the position of its set if it has one. */
  function optionOf({ placement: { role, set } }: AssignedPart): string {
    if (!set) return role;
    return sets.includes(set) ? `${role} ${sets.indexOf(set)}` : "unused";
  }

  function place(part: AssignedPart, option: string): void {
    const [role, position] = option.split(" ") as [Role, string?];
    let newSet = part.label;
    while (sets.includes(newSet)) newSet += "+";
    void own.place(part, { role, set: position && (sets[Number(position)] ?? newSet) });
  }

  const saveExamples = (sample: Dataset): void => save("example-files.zip", exampleFiles(sample));
</script>

<section class="card" aria-label="Your files">
  <header class="row">
    <h3>{own.sample ? "The sample" : "Your files"}</h3>
    <button onclick={() => onchoose(false)} bind:this={add}>
      {own.sample ? "Use your own" : "Add files"}
    </button>
    {#if own.sample}
      {const sample = $derived(own.sample)}
      <button onclick={() => saveExamples(sample)}><Icon name="download" /> Example files</button>
    {:else}
      <button onclick={() => onchoose(true)}>Add a folder</button>
    {/if}
    <button onclick={() => own.clear()}>Clear</button>
  </header>
  {#if own.sample}
    <p>
      A tiny CLIP model has just been trained on emoji, in this page. These are its embeddings of
      emoji that it has never seen, of their captions, and of two sets of prompts.
    </p>
    <p class="note">
      “Example files” saves these arrays, so that you can see what your own files should look like.
    </p>
  {:else}
    <ul>
      {#each own.parts as part (part.label)}
        <li class={{ unused: optionOf(part) === "unused" }}>
          <span class="name">{part.label}</span>
          <span class="note number">{part.shape.join(" × ")} {part.element}</span>
          <select
            aria-label="The role of {part.label}"
            value={optionOf(part)}
            onchange={(event) => place(part, event.currentTarget.value)}
          >
            <option value="unused">Not used</option>
            {#each Object.entries(SINGLE_ROLES) as [role, words] (role)}
              <option value={role}>{words}</option>
            {/each}
            {#each sets.keys() as at (at)}
              {#each Object.entries(SET_ROLES) as [role, words] (role)}
                <option value="{role} {at}">Set {at + 1}: {words}</option>
              {/each}
            {/each}
            <option value="prompts {sets.length}">A new set of prompts</option>
          </select>
          <button
            class="icon quiet"
            aria-label="Remove the file of {part.label}"
            onclick={() => {
              add.focus();
              void own.remove(part);
            }}
          >
            <Icon name="close" />
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  section {
    container-type: inline-size;
  }

  header {
    column-gap: 0.4rem;
  }

  h3 {
    flex: 1 0 auto;
  }

  p {
    margin-top: 0.4rem;
  }

  ul {
    max-height: 24rem;
    margin: 0.4rem -0.3rem 0;
    padding: 0 0.3rem;
    overflow-y: auto;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto 12.5rem auto;
    align-items: center;
    gap: 0 0.5rem;
    padding: 0.1rem 0;
    border-top: 1px solid var(--line);
  }

  .unused .name {
    color: var(--muted);
  }

  .name {
    overflow-wrap: anywhere;
  }

  select {
    min-width: 0;
    padding: 0 0.3rem;
    font-size: 0.82rem;
  }

  @media (pointer: fine) {
    select,
    li button {
      min-height: 1.7rem;
    }
  }

  @container (width < 30rem) {
    h3 {
      flex-basis: 100%;
    }

    li {
      grid-template-columns: minmax(0, 1fr) auto auto;
      padding: 0.25rem 0;
    }

    li > .note,
    select {
      grid-column-end: span 2;
    }
  }
</style>
