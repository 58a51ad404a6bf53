<!-- @component A step's question, and once it is answered, its result. -->
<script lang="ts">
  import { tick } from "svelte";
  import { LIMITS, type Step } from "zeroshot-lab/lessons";
  import Explained from "../shell/Explained.svelte";
  import { type Answer, isRight } from "./answers.svelte.js";

  interface Props {
    step: Step;
    given: Answer | undefined;
    /** A written answer that has not been sent yet. */
    typed: string;
    isPresenting: boolean;
    onanswer: (text: string) => void;
  }

  let { step, given, typed = $bindable(), isPresenting, onanswer }: Props = $props();
  const id = $props.id();
  const right = $derived(step.choices[step.answer - 1]);
  let box: HTMLElement;

  async function answer(text: string): Promise<void> {
    onanswer(text);
    // The button is about to vanish, and would take the focus with it.
    await tick();
    box?.focus({ preventScroll: true });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (typed.trim()) void answer(typed.trim());
  }
</script>

<div
  class={["question", { open: !given }]}
  role="group"
  aria-labelledby={id}
  tabindex="-1"
  bind:this={box}
>
  <p {id} class="text"><b>{step.question}</b></p>
  {#if given}
    <p data-testid="result">
      {#if isRight(step, given)}<b class="right">“{right}” is correct.</b>
      {:else}
        {#if given.text}You said “{given.text}”.{/if}
        {#if right}<b>The answer is “{right}”.</b>{/if}
      {/if}
      <span class="text"><Explained text={step.result} /></span>
    </p>
  {:else if step.choices.length > 0 || isPresenting}
    <div class="row">
      {#each step.choices as choice, position (position)}
        <button onclick={() => answer(choice)}>{choice}</button>
      {/each}
      {#if isPresenting}<button class="primary" onclick={() => answer("")}>
          Show the result
        </button>{/if}
    </div>
  {:else}
    <form class="field" onsubmit={submit}>
      <textarea
        rows="2"
        required
        maxlength={LIMITS.text}
        aria-label="Your answer"
        bind:value={typed}></textarea>
      <button class="primary">Answer</button>
    </form>
  {/if}
</div>

<style>
  .question {
    display: grid;
    align-content: start;
    gap: 0.3rem;
    outline: none;
  }

  /* A long caption scrolls behind the question, so that the choices stay in view. */
  .open {
    position: sticky;
    bottom: -0.3rem;
    padding-bottom: 0.2rem;
    background: var(--card);
  }

  .text {
    white-space: pre-line;
  }

  .row {
    gap: 0.3rem;
  }

  .row button {
    min-height: 2rem;
    white-space: normal;
  }

  .right {
    color: var(--clip);
  }
</style>
