<!-- @component The classes and templates that the user types. -->
<script lang="ts">
  import { clipped, counted } from "../../words.js";
  import type { Session } from "./session.svelte.js";

  const { session }: { session: Session } = $props();
  const id = $props.id();
  const { typed, untyped, prompts, access, unmatched } = $derived(session);
  const cut = $derived(prompts.texts.filter((text) => access.texts.get(text)?.isCut));
  /** A template can put “a” before a vowel, so the example is a prompt that does not, if there is one. */
  const example = $derived(
    prompts.texts.find((text) => !/\ba [aeiou]/i.test(text)) ?? prompts.texts[0],
  );
  const isEdited = $derived(
    typed.classes !== untyped.classes || typed.templates !== untyped.templates,
  );
  const rowsOf = (text: string, most: number): number =>
    Math.max(2, Math.min(most, text.split("\n").length));
  let classes: HTMLElement;

  function reset(): void {
    session.type({ classes: undefined, templates: undefined });
    classes.focus();
  }
</script>

<section class="card" aria-label="Prompts">
  <label for="{id}-classes"><b>Classes</b> <span class="note">one on each line</span></label>
  <textarea
    id="{id}-classes"
    rows={rowsOf(typed.classes, 9)}
    placeholder={["cat", "dog: a small dog; a puppy"].join("\n")}
    autocapitalize="off"
    spellcheck="false"
    value={typed.classes}
    oninput={({ currentTarget }) => session.type({ classes: currentTarget.value })}
    bind:this={classes}></textarea>
  <label for="{id}-templates">
    <b>Templates</b> <span class="note">{"{}"} stands for a class</span>
  </label>
  <textarea
    id="{id}-templates"
    rows={rowsOf(typed.templates, 5)}
    placeholder={"a photo of a {}."}
    autocapitalize="off"
    spellcheck="false"
    value={typed.templates}
    oninput={({ currentTarget }) => session.type({ templates: currentTarget.value })}></textarea>
  <p class="note" role="status" data-testid="prompts">
    {#if prompts.problem}
      <span class={{ problem: typed.classes.trim() !== "" }}>{prompts.problem}</span>
    {:else}
      These make {counted(prompts.texts.length, "prompt")}, such as “{clipped(example ?? "", 80)}”
    {/if}
    {#if cut.length > 0}
      <span class="problem">
        {counted(cut.length, "prompt")}
        {cut.length === 1 ? "is" : "are"} too long for the model and cut short, starting with “{clipped(
          cut[0] ?? "",
          60,
        )}”
      </span>
    {/if}
  </p>
  {#if unmatched.length > 0 && !prompts.problem && session.photos.length > 0}
    <p class="note" data-testid="unmatched">
      No class is called {clipped(unmatched.join(", "), 90)}, so those pictures are unlabelled. To
      reword a class and keep its labels, write “{clipped(unmatched[0] ?? "", 30)}: your wording”.
    </p>
  {:else}
    <p class="note">To reword a class, write “name: your wording; another wording”.</p>
  {/if}
  {#if isEdited && untyped.classes}
    <button class="inline note" onclick={reset}>
      {session.sample ? "Restore the sample’s prompts" : "Use the suggested classes and templates"}
    </button>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3rem;
    border-color: var(--indirect);
  }

  textarea {
    margin-bottom: 0.2rem;
  }

  p {
    overflow-wrap: anywhere;
  }

  button.inline {
    justify-self: start;
    min-height: 1.5rem;
  }

  /* On a phone the pictures come below, so the two lists stand side by side to leave them room. */
  @media (width < 46rem) {
    section {
      grid-template-columns: minmax(0, 4fr) minmax(0, 5fr);
      column-gap: 0.5rem;
    }

    label {
      grid-row: 1;
      display: grid;
    }

    textarea {
      grid-row: 2;
      padding-inline: 0.35rem;
      white-space: pre;
    }

    p,
    button {
      grid-column: 1 / -1;
    }
  }
</style>
