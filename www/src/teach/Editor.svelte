<!-- @component The lesson editor. It makes steps from whatever the page beside it shows. -->
<script lang="ts">
  import { tick } from "svelte";
  import { LIMITS, type Lesson, readLesson, writeLesson } from "zeroshot-lab/lessons";
  import { save } from "../draw/download.js";
  import Copy from "../shell/Copy.svelte";
  import Icon from "../shell/Icon.svelte";
  import PublicAddress from "../shell/PublicAddress.svelte";
  import OpenFile from "../shell/OpenFile.svelte";
  import { qrObstacle } from "../shell/sharing.js";
  import { EMPTY_LINK } from "../state/address.svelte.js";
  import { Answer, atRest } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { nameOf } from "../state/panels.js";
  import { clipped, counted, messageOf } from "../words.js";
  import { draft } from "./draft.svelte.js";
  import SaveReminder from "./SaveReminder.svelte";
  import { findLesson, nameInLink, playLesson, storeLesson } from "./lookup.js";
  import StepEditor from "./StepEditor.svelte";

  const app = getApp();
  const { address, home, sweep } = app;
  const id = $props.id();
  const { lesson, earlier, isSaved } = $derived(draft.state);
  const { title, steps } = $derived(lesson);
  let opened = $state<number>();
  let shared = $state.raw<{ of: Lesson; name: string }>();
  let error = $state<string>();
  let list: HTMLElement;

  /** Why no QR code could hold the lesson as it stands. The teacher should know before the class. */
  const obstacle = new Answer(
    () => home.address + JSON.stringify(lesson),
    async (late) => {
      await atRest(late);
      return qrObstacle(app, urlOf(await nameInLink(tidied())));
    },
  );

  function urlOf(name: string): string {
    return `${home.address}${EMPTY_LINK}&lesson=${name}`;
  }

  async function add(): Promise<void> {
    draft.add(sweep.link);
    opened = steps.length - 1;
    await tick();
    list.querySelector("textarea")?.focus();
  }

  /** Moves a step. The keyboard's focus follows it, and stays on the same button. */
  async function move(position: number, by: 1 | -1): Promise<void> {
    if (!steps[position + by]) return;
    draft.move(position, position + by);
    opened = opened === position ? position + by : opened === position + by ? position : opened;
    await tick();
    list.children[position + by]?.querySelector<HTMLElement>(`[data-by="${by}"]`)?.focus();
  }

  /** The lesson as its readers will get it, with no blank choices. Throws if it is past a limit. */
  function tidied(): Lesson {
    const tidy = steps.map((step) => {
      const choices = step.choices.filter((choice) => choice.trim());
      return { ...step, choices, answer: choices.indexOf(step.choices[step.answer - 1] ?? "") + 1 };
    });
    return readLesson(writeLesson({ title, steps: tidy }));
  }

  async function withLesson(use: (lesson: Lesson) => unknown): Promise<void> {
    try {
      error = undefined;
      await use(tidied());
    } catch (cause) {
      error = messageOf(cause);
    }
  }

  async function share(lesson: Lesson): Promise<void> {
    shared = { of: draft.state.lesson, name: await storeLesson(lesson) };
  }

  function saveFile(lesson: Lesson): void {
    const file = new Blob([writeLesson(lesson), "\n"], { type: "application/json" });
    save(`${nameOf(title).slice(0, 60) || "lesson"}.json`, file);
    draft.markSaved();
  }

  function replace(lesson: Lesson | undefined): void {
    opened = undefined;
    if (lesson) draft.replace(lesson);
  }

  function undo(): void {
    opened = undefined;
    draft.undo();
  }
</script>

<aside class="card stack" aria-labelledby={id}>
  <div class="field">
    <h2 {id}>Your lesson</h2>
    <button
      class="icon"
      aria-label="Close the editor"
      onclick={() => address.setPageOptions({ mode: "" })}
    >
      <Icon name="close" />
    </button>
  </div>
  <input
    type="text"
    aria-label="The lesson’s title"
    placeholder="Title of the lesson"
    maxlength={LIMITS.text}
    bind:value={() => title, (text) => draft.rename(text)}
  />
  {#if obstacle.value}
    <p role="status"><b>No QR code can open this lesson,</b> because {obstacle.value}.</p>
  {/if}
  <ol bind:this={list}>
    {#each steps as step, position (position)}
      <StepEditor
        {step}
        {position}
        isOpen={opened === position}
        ontoggle={() => (opened = opened === position ? undefined : position)}
        onmove={(by) => move(position, by)}
      />
    {/each}
  </ol>
  {#if steps.length === 0}
    <p class="note">
      Go to any screen, set it up as you want your class to see it, and add it as a step. You can
      also
      <button class="inline" onclick={async () => replace(await findLesson("story"))}>
        start from the tour
      </button>.
    </p>
  {/if}
  <button class="primary" disabled={steps.length >= LIMITS.steps} onclick={add}>
    Add this page as a step
  </button>
  {#if steps.length >= LIMITS.steps}<p class="note">
      A lesson has at most {LIMITS.steps} steps.
    </p>{/if}

  <div class="row">
    {#if steps.length > 0}
      <button onclick={() => withLesson((lesson) => playLesson(address, lesson))}>Try it</button>
      <button onclick={() => withLesson(share)}>Get its link</button>
      <button onclick={() => withLesson(saveFile)}>Save as a file</button>
      <button onclick={() => replace({ title: "", steps: [] })}>New lesson</button>
    {/if}
    <OpenFile label="Edit a file" onopen={(file) => replace(readLesson(file))} />
    {#if draft.canUndo}
      <button data-repeats title="Restore what you last deleted" onclick={undo}>Undo</button>
    {/if}
  </div>
  {#if error}<p class="problem" role="alert">{error}</p>{/if}
  {#if shared?.of === lesson}
    <Copy label="The lesson’s link" text={urlOf(shared.name)} isEager />
    <PublicAddress />
  {/if}
  {#if steps.length > 0 && !isSaved}
    <SaveReminder action="save the lesson as a file" isStored={draft.isStored} />
  {/if}
  {#if earlier.length > 0}
    <details>
      <summary>Earlier lessons</summary>
      {#each earlier as each (each)}
        <p>
          <button class="inline" onclick={() => replace(each)}>
            {clipped(each.title || "Untitled", 24)}, {counted(each.steps.length, "step")}
          </button>
        </p>
      {/each}
    </details>
  {/if}
</aside>

<style>
  aside {
    align-content: start;
    margin-bottom: 1rem;
    border: 2px solid var(--indirect);
  }

  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin: 0;
    padding: 0;
    list-style: none;
  }

  .row {
    gap: 0.3rem;
  }

  @media (width >= 76rem) {
    aside {
      position: fixed;
      inset: 0.5rem 0.5rem 0.5rem auto;
      width: 20rem;
      margin: 0;
      overflow-y: auto;
    }

    :global(body:has([data-mode="edit"])) {
      margin-right: 20rem;
    }
  }
</style>
