<!-- @component A lesson's step, over the screen that it sets. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Lesson, Step } from "zeroshot-lab/lessons";
  import Explained from "../shell/Explained.svelte";
  import Icon from "../shell/Icon.svelte";
  import Screen from "../shell/Screen.svelte";
  import { BARE } from "../state/address.svelte.js";
  import { getApp } from "../state/app.js";
  import { watch } from "../state/watch.svelte.js";
  import { Answers } from "./answers.svelte.js";
  import { onClicker } from "./clicker.js";
  import Homework from "./Homework.svelte";
  import { pointAt } from "./pointing.js";
  import Question from "./Question.svelte";

  const { lesson }: { lesson: Lesson } = $props();
  const { lab, address, panels } = getApp();
  const answers = new Answers(untrack(() => lesson));
  const { title, steps } = $derived(lesson);
  const position = $derived(
    Math.min(Math.max(1, parseInt(address.asides.step ?? "") || 1), steps.length) - 1,
  );
  const step = $derived(steps[position] as Step);
  const isLast = $derived(position === steps.length - 1);
  const isPresenting = $derived(address.asides.mode === "present");
  const isVeiled = $derived(isAsking(position) && !step.from);
  const isMoved = $derived(!isVeiled && !shows(linkOf(position)));
  /** The step whose settings have been put in place. No screen is drawn before that. */
  let arrived = $state<number>();
  let isHandingIn = $state(false);
  let height = $state(0);

  function isAsking(at: number): boolean {
    return Boolean(steps[at]?.question) && !answers.of(at);
  }

  function linkOf(at: number): string {
    return (isAsking(at) ? steps[at]?.from : steps[at]?.link) || BARE;
  }

  function shows(link: string): boolean {
    return lab.read(link).link === address.reading.link;
  }

  function go(to: number): void {
    if (steps[to]) address.turn({ step: String(to + 1) }, linkOf(to));
  }

  function answer(text: string): void {
    answers.give(position, { text, link: isVeiled ? step.link : address.link });
    address.replace(step.link);
  }

  // A link to a step leaves the settings to it. A reload keeps what the reader has changed.
  watch(
    () => `${position} ${isAsking(position)} ${address.reading.link === BARE}`,
    () => {
      const isNew = arrived !== position || address.reading.link === BARE;
      if (isNew && (address.isBare || isAsking(position))) address.replace(linkOf(position));
      if (arrived !== position && !step.panel) scrollTo(0, 0);
      arrived = position;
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
  // What is pointed at or focused must not lie under the step.
  $effect(() => {
    const { style } = document.documentElement;
    style.setProperty("--covered", `${height}px`);
    return () => style.removeProperty("--covered");
  });
</script>

<section class="card" aria-label="The lesson" bind:offsetHeight={height}>
  <div class="row top">
    <p class="note title" data-testid="place">
      <b>{title || "Lesson"}</b> · step {position + 1} of {steps.length}
    </p>
    {#if isMoved}<button class="inline note" onclick={() => go(position)}>
        Restore this step
      </button>{/if}
    {#if steps.some(({ question }) => question)}
      <button class="inline note extra" onclick={() => (isHandingIn = true)}>Your answers</button>
    {/if}
    <div class="moves">
      <button aria-disabled={position === 0} onclick={() => go(position - 1)}>Back</button>
      <button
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
        onclick={() => address.turn({ lesson: "", step: "" })}
      >
        <Icon name="close" />
      </button>
    </div>
  </div>
  <div class="words" aria-live="polite">
    {#if step.caption}<p><Explained text={step.caption} /></p>{/if}
    {#if step.question}
      {#key position}
        <Question
          {step}
          given={answers.of(position)}
          isRight={answers.isRight(position)}
          {isPresenting}
          onanswer={answer}
        />
      {/key}
    {/if}
  </div>
</section>
{#if isHandingIn}<Homework
    {lesson}
    {answers}
    onclear={() => go(0)}
    onclose={() => (isHandingIn = false)}
  />{/if}

{#if isVeiled}
  <h1 class="veil">Answer first, and the result will show here.</h1>
{:else if arrived !== undefined}
  <Screen />
{/if}

<style>
  section {
    position: sticky;
    top: 0;
    z-index: 2;
    max-height: 48dvh;
    margin-bottom: 0.8rem;
    padding-top: 0.45rem;
    overflow-y: auto;
    border: 2px solid var(--indirect);
    box-shadow: 0 6px 18px #0002;
  }

  .title {
    flex: 1;
    min-width: 8rem;
    overflow-wrap: anywhere;
  }

  .top > .inline {
    min-height: 1.5rem;
  }

  .moves {
    display: flex;
    gap: 0.3rem;
    margin-left: auto;
  }

  .words {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: 0.4rem 2rem;
    margin-top: 0.2rem;
    font-size: 0.95rem;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  .veil {
    padding: 18vh 1rem;
    color: var(--muted);
    font-size: 1.2rem;
    text-align: center;
  }

  @media (width < 38rem) {
    .words {
      font-size: 0.86rem;
    }
  }
</style>
