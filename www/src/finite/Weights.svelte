<!-- @component A draft's names and weights, as a table of fields. A large table is shown in pages. -->
<script lang="ts">
  import Icon from "../shell/Icon.svelte";
  import type { WorldDraft } from "./drafts.svelte.js";
  import { type Axis, type Edit, type Path, valueAt } from "./table.js";

  interface Props {
    draft: WorldDraft;
    /** The position of an image that must be on the page of the table. */
    image: number;
    /** A large world is slow to read, so it is updated when a field is left and not on each keystroke. */
    isLarge: boolean;
    onedit: (edit: Edit) => void;
  }

  const { draft, image, isLarge, onedit }: Props = $props();
  /** Where decimals are written with a comma, a phone's keypad for numbers has no point. */
  const KEYPAD = (0.5).toLocaleString().includes(".") ? "decimal" : "text";
  const AXES = { images: "image", labels: "label", captions: "caption" } as const;
  const [CAPTIONS, ROWS] = [8, 40];

  const { table } = $derived(draft);
  const perPage = $derived({
    images: Math.max(1, Math.floor(ROWS / table.labels.length)),
    captions: CAPTIONS,
  });
  /** An image and a caption that are on the visible page. It turns to the chosen image by itself. */
  let near = $derived({ images: image, captions: 0 });
  const [images, captions] = $derived([page("images"), page("captions")]);

  function page(axis: keyof typeof near): number[] {
    const first =
      Math.floor(Math.min(near[axis], table[axis].length - 1) / perPage[axis]) * perPage[axis];
    return [...table[axis].keys()].slice(first, first + perPage[axis]);
  }

  function enter(path: Path, text: string): void {
    onedit({ kind: "set", path, text });
  }

  function add(axis: Axis): void {
    near = { ...near, [axis]: table[axis].length };
    onedit({ kind: "add", axis });
  }

  /** The core names each fault by its place, as in `joint[1][0][2]`. */
  function isFaulty([part, ...at]: Path): boolean {
    return draft.problem?.includes(`${part}${at.map((i) => `[${i}]`).join("")} `) ?? false;
  }
</script>

{#snippet field(path: Path, label: string, isName: boolean)}
  {const value = $derived(valueAt(table, path))}
  <input
    type="text"
    class={isName ? "name" : ["weight number", { zero: String(value) === "0" }]}
    inputmode={isName ? "text" : KEYPAD}
    autocomplete="off"
    aria-label={label}
    aria-invalid={isFaulty(path)}
    {value}
    oninput={({ currentTarget }) => isLarge || enter(path, currentTarget.value)}
    onchange={({ currentTarget }) =>
      currentTarget.value === String(value) || enter(path, currentTarget.value)}
  />
{/snippet}

{#snippet name(axis: Axis, position: number)}
  {const noun = $derived(`${AXES[axis]} ${position + 1}`)}
  <span class="named">
    {@render field([axis, position], `Name of ${noun}`, true)}
    <button
      class="icon"
      aria-label="Remove {noun}"
      title="Remove"
      disabled={table[axis].length === 1}
      onclick={() => onedit({ kind: "remove", axis, position })}
    >
      <Icon name="close" />
    </button>
  </span>
{/snippet}

<div class="scrolls">
  <table>
    <thead>
      <tr>
        <th class="note">image</th>
        <th class="note">label</th>
        {#each captions as z (z)}<th>{@render name("captions", z)}</th>{/each}
        {#if table.pretraining_images}<th class="note">in pre-training</th>{/if}
      </tr>
    </thead>
    {#each images as x (x)}
      <tbody>
        {#each table.labels as label, k (k)}
          <tr>
            {#if k === 0}<td rowspan={table.labels.length}>{@render name("images", x)}</td>{/if}
            <td>
              {#if x === images[0]}{@render name("labels", k)}{:else}<bdi>{label}</bdi>{/if}
            </td>
            {#each captions as z (z)}
              <td>
                {@render field(
                  ["joint", x, k, z],
                  `${table.images[x]}, ${label}, ${table.captions[z]}`,
                  false,
                )}
              </td>
            {/each}
            {#if k === 0 && table.pretraining_images}
              <td rowspan={table.labels.length}>
                {@render field(
                  ["pretraining_images", x],
                  `${table.images[x]} in pre-training`,
                  false,
                )}
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    {/each}
    {#if table.prompts}
      <tbody class="prompts">
        {#each table.labels as label, k (k)}
          <tr>
            {#if k === 0}<th rowspan={table.labels.length}>The prompts</th>{/if}
            <td><bdi>{label}</bdi></td>
            {#each captions as z (z)}
              <td>
                {@render field(
                  ["prompts", k, z],
                  `Prompt for ${label}: ${table.captions[z]}`,
                  false,
                )}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    {/if}
  </table>
</div>

<div class="tools">
  {#each Object.keys(AXES) as Axis[] as axis (axis)}
    <button onclick={() => add(axis)}>Add {axis === "images" ? "an" : "a"} {AXES[axis]}</button>
  {/each}
  {#each [["images", images], ["captions", captions]] as const as [axis, shown] (axis)}
    {const [first = 0, last = 0] = $derived([shown[0], shown.at(-1)])}
    {#if shown.length < table[axis].length}
      <span class="pages number">
        <button
          class="icon"
          data-repeats
          aria-label="Earlier {axis}"
          disabled={first === 0}
          onclick={() => (near = { ...near, [axis]: first - 1 })}
        >
          ‹
        </button>
        {axis}
        {first + 1}–{last + 1} of {table[axis].length}
        <button
          class="icon"
          data-repeats
          aria-label="Later {axis}"
          disabled={last + 1 === table[axis].length}
          onclick={() => (near = { ...near, [axis]: last + 1 })}
        >
          ›
        </button>
      </span>
    {/if}
  {/each}
</div>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.84rem;
  }

  tbody {
    border-top: 1px solid var(--line);
  }

  .prompts {
    border-top: 2px solid var(--indirect);
    color: var(--indirect);
  }

  th,
  td {
    padding: 2px 0.4rem 2px 2px;
    text-align: left;
  }

  th.note {
    font-weight: 400;
  }

  input {
    width: 100%;
    min-height: 1.7rem;
    padding: 0 0.4rem;
    border-color: var(--line);
    text-overflow: ellipsis;
  }

  .name {
    min-width: 8.5rem;
    background: var(--page);
    font-weight: 560;
  }

  .weight {
    min-width: 3rem;
    font-weight: 620;
  }

  .zero {
    color: var(--muted);
    font-weight: 400;
  }

  input[aria-invalid="true"] {
    border-color: var(--alarm);
    box-shadow: 0 0 0 1px var(--alarm);
  }

  bdi {
    display: block;
    max-width: 10rem;
    padding-left: 0.45rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .named,
  .tools,
  .pages {
    display: flex;
    align-items: center;
  }

  .named button {
    flex: none;
    width: 1.6rem;
    min-height: 1.7rem;
    border-color: transparent;
    color: var(--muted);
  }

  .tools {
    flex-wrap: wrap;
    gap: 0.4rem;
  }

  .pages {
    gap: 0.4rem;
    margin-left: auto;
  }
  @media (width < 38rem) {
    .named {
      flex-direction: column;
      align-items: start;
    }

    .name {
      min-width: 5rem;
    }

    bdi {
      max-width: 5rem;
    }
  }
</style>
