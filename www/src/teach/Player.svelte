<!-- @component Plays a lesson: a card with the current step, above the screen that the step shows. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Lesson, Step } from "zeroshot-lab/lessons";
  import Explained from "../shell/Explained.svelte";
  import Icon from "../shell/Icon.svelte";
  import Screen from "../shell/Screen.svelte";
  import { EMPTY_LINK } from "../state/address.svelte.js";
  import { getApp } from "../state/app.js";
  import { watch } from "../state/watch.svelte.js";
  import { type Answer, Answers } from "./answers.svelte.js";
  import { onClicker } from "./clicker.js";
  import AnswersDialog from "./AnswersDialog.svelte";
  import { pointAt } from "./pointing.js";
  import Question from "./Question.svelte";
  import { answersId } from "./lookup.js";

  const { lesson }: { lesson: Lesson } = $props();
  const { lab, address, panels, sweep } = getApp();
  const answers = untrack(
    () => new Answers(lesson, answersId(address.pageOptions.lesson ?? "", lesson)),
  );
  const { title, steps } = $derived(lesson);
  const position = $derived(
    Math.min(Math.max(1, parseInt(address.pageOptions.step ?? "") || 1), steps.length) - 1,
  );
  const step = $derived(steps[position] as Step);
  const isLast = $derived(position === steps.length - 1);
  const isPresenting = $derived(address.pageOptions.mode === "present");
  /** The results that the presenter has shown. A class never sees this device's answers, or adds to them. */
  let revealed = $derived<Record<number, Answer> | undefined>(isPresenting ? {} : undefined);
  const isScreenHidden = $derived(isAsking(position) && !step.from);
  const isMoved = $derived(!isScreenHidden && !shows(linkOf(position)));
  /** The step whose settings have been put in place. No screen is drawn before that. */
  let arrived = $state.raw<{ position: number; wasAsking: boolean }>();
  let showsAnswers = $state(false);
  let isFolded = $state(false);
  let height = $state(0);
  let words: HTMLElement;

  function answerOf(at: number): Answer | undefined {
    return revealed ? revealed[at] : answers.of(at);
  }

  function isAsking(at: number): boolean {
    return Boolean(steps[at]?.question) && !answerOf(at);
  }

  function linkOf(at: number): string {
    return (isAsking(at) ? steps[at]?.from : steps[at]?.link) || EMPTY_LINK;
  }

  function shows(link: string): boolean {
    return lab.read(link).link === address.reading.link;
  }

  function go(to: number): void {
    if (steps[to]) address.setPageOptions({ step: String(to + 1) }, linkOf(to));
  }

  function answer(text: string): void {
    const given = { text, link: isScreenHidden ? step.link : sweep.link };
    if (revealed) revealed = { ...revealed, [position]: given };
    else answers.give(position, given);
  }

  // A link that names only a step gets that step's settings. A reload keeps the reader's changes.
  watch(
    () => `${position} ${isAsking(position)} ${address.reading.link === EMPTY_LINK}`,
    () => {
      const [isNewStep, wasAsking] = [arrived?.position !== position, isAsking(position)];
      // Answering, here or in another tab, and starting to present both change what the step shows.
      const isStale = isNewStep
        ? address.hasNoSettings || wasAsking
        : address.reading.link === EMPTY_LINK || arrived?.wasAsking !== wasAsking;
      if (isStale) address.replace(linkOf(position));
      if (isNewStep && !step.panel) scrollTo(0, 0);
      if (isNewStep) isFolded = false;
      words.scrollTop = step.question && !wasAsking ? words.scrollHeight : 0;
      arrived = { position, wasAsking };
    },
  );
  $effect(() => {
    const element = panels.get(step.panel)?.element;
    void isAsking(position);
    return element && pointAt(element);
  });
  $effect(() => {
    if (!isPresenting) return undefined;
    return onClicker((by) => (by > 0 && isAsking(position) ? answer("") : go(position + by)));
  });
  // Scrolling must not leave a highlighted or focused element under the lesson's card.
  $effect(() => {
    const { style } = document.documentElement;
    style.setProperty("--covered", `${height}px`);
    return () => style.removeProperty("--covered");
  });
</script>

<section
  class={["card", { asking: isAsking(position) }]}
  aria-label="The lesson"
  bind:offsetHeight={height}
>
  <div class="row top">
    <p class="note title" data-testid="place">
      <span class="name"><b>{title || "Lesson"}</b> ·</span> step {position + 1} of {steps.length}
    </p>
    <div class="links note">
      {#if isMoved}<button class="inline" onclick={() => go(position)}>
          Restore this step
        </button>{/if}
      {#if steps.some(({ question }) => question)}
        <button class="inline extra" onclick={() => (showsAnswers = true)}>Your answers</button>
      {/if}
      <button class="inline fold" aria-expanded={!isFolded} onclick={() => (isFolded = !isFolded)}>
        {isFolded ? "Show the text" : "Hide the text"}
      </button>
    </div>
    <div class="moves">
      <button data-repeats aria-disabled={position === 0} onclick={() => go(position - 1)}>
        Back
      </button>
      <button
        data-repeats
        class={{ primary: !isAsking(position) && !isLast }}
        aria-disabled={isLast}
        onclick={() => go(position + 1)}
      >
        Next
      </button>
      <button
        class="icon"
        aria-label="Leave the lesson"
        title="Leave the lesson"
        onclick={() => address.setPageOptions({ lesson: "", step: "" })}
      >
        <Icon name="close" />
      </button>
    </div>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class={["words", { folded: isFolded }]} aria-live="polite" tabindex="0" bind:this={words}>
    {#if step.caption}<p class="caption"><Explained text={step.caption} /></p>{/if}
    {#if step.question}
      {#key position}
        <Question
          {step}
          given={answerOf(position)}
          bind:typed={() => answers.typed(position), (text) => answers.type(position, text)}
          {isPresenting}
          onanswer={answer}
        />
      {/key}
    {/if}
    {#if isLast && !isPresenting && !isAsking(position) && answers.count > 0}
      <p class="note">
        Your answers are stored only in this browser, which may erase them.
        <button class="inline" onclick={() => (showsAnswers = true)}>Save a copy</button>
      </p>
    {/if}
  </div>
</section>
{#if showsAnswers}<AnswersDialog
    {lesson}
    {answers}
    onclear={() => go(0)}
    onclose={() => (showsAnswers = false)}
  />{/if}

{#if isScreenHidden}
  <h1 class="placeholder">Answer the question to see the result here.</h1>
{:else if arrived !== undefined}
  <Screen />
{/if}

<style>
  section {
    position: sticky;
    top: 0;
    z-index: 2;
    display: flex;
    flex-direction: column;
    max-height: calc(48dvh / var(--zoom, 1));
    margin-bottom: 0.8rem;
    padding-top: 0.45rem;
    border: 2px solid var(--indirect);
    box-shadow: 0 6px 18px #0002;
  }

  /* A question's choices must be in view, even where that leaves little of the screen. */
  .asking {
    max-height: calc(80dvh / var(--zoom, 1));
  }

  .title {
    flex: 1;
    overflow-wrap: anywhere;
  }

  .links,
  .moves {
    display: flex;
    gap: 0.3rem;
  }

  .links {
    gap: 0.8rem;
  }

  .links button {
    min-height: 1.5rem;
  }

  .fold {
    display: none;
  }

  .words {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: 0.4rem 2rem;
    margin: 0.1rem -0.3rem -0.3rem;
    padding: 0.1rem 0.3rem 0.3rem;
    overflow-y: auto;
    font-size: 0.95rem;
    overflow-wrap: anywhere;
  }

  .caption {
    white-space: pre-line;
  }

  .placeholder {
    padding: 18vh 1rem;
    color: var(--muted);
    font-size: 1.2rem;
    text-align: center;
  }

  @media (width < 38rem), (height < 30rem) {
    section {
      max-height: 44dvh;
      margin-inline: -0.5rem;
      padding: 0.3rem 0.6rem 0.5rem;
    }

    .top {
      row-gap: 0;
    }

    .links {
      order: 1;
      width: 100%;
    }

    .fold {
      display: inline;
    }

    .words {
      font-size: 0.84rem;
      line-height: 1.35;
    }

    .name,
    .folded {
      display: none;
    }
  }
</style>
