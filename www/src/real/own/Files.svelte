<!-- @component Each array in the files, with its shape, its type and its part. -->
<script lang="ts">
  import { save } from "../../draw/download.js";
  import Icon from "../../shell/Icon.svelte";
  import type { Desk } from "./desk.svelte.js";
  import { type Part, type Role, SET_ROLES, SINGLE_ROLES, setsOf } from "./parts.js";
  import { zipped } from "./zipped.js";

  const { desk, onchoose }: { desk: Desk; onchoose: () => void } = $props();
  const sets = $derived(setsOf(desk.parts));
  let add: HTMLElement;

  /** An option's value is a role, and the position of its set. */
  function assign(part: Part, option: string): void {
    const [role, position] = option.split(" ") as [Role, string?];
    let fresh = part.label;
    while (sets.includes(fresh)) fresh += "+";
    desk.assign(part, role, position && (sets[Number(position)] ?? fresh));
  }

  /** A table that is refused as a list may need its column named. */
  function asksColumn({ file, name, role, column }: Part): boolean {
    const isList = ["labels", "classes", "owners", "texts"].includes(role);
    const isRefused = desk.error?.startsWith(`${file.name}:`) && desk.error.includes("Pick it");
    return isList && !name && Boolean(column || isRefused);
  }
</script>

<section class="card" aria-label="Your files">
  <header class="row">
    <h3>{desk.sample ? "The sample’s files" : "Your files"}</h3>
    {#if desk.sample}
      {const files = $derived(desk.sample)}
      <button onclick={async () => save("example-files.zip", await zipped(files))}>
        <Icon name="download" /> Example files
      </button>
    {/if}
    <button onclick={onchoose} bind:this={add}>{desk.sample ? "Use your own" : "Add files"}</button>
    <button onclick={() => desk.clear()}>Clear</button>
  </header>
  <ul>
    {#each desk.parts as part, position (position)}
      <li>
        <span class="name">{part.label}</span>
        <span class="note number">{part.shape.join(" × ")} {part.element}</span>
        <select
          aria-label="The part of {part.label}"
          value={part.set ? `${part.role} ${sets.indexOf(part.set)}` : part.role}
          onchange={(event) => assign(part, event.currentTarget.value)}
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
          aria-label="Remove {part.file.name}"
          onclick={() => {
            add.focus();
            desk.remove(part.file);
          }}
        >
          <Icon name="close" />
        </button>
        {#if asksColumn(part)}
          <label class="row note">
            Its column, by name or number
            <input
              type="text"
              value={part.column}
              onchange={(event) => desk.pickColumn(part, event.currentTarget.value.trim())}
            />
          </label>
        {/if}
      </li>
    {/each}
  </ul>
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

  ul {
    max-height: 19rem;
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

  label {
    grid-column: 1 / -1;
  }

  @container (width < 30rem) {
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
