<!-- @component A step's question, and once it is answered, its result. -->
<script lang="ts">
  import { tick } from "svelte";
  import { LIMITS, type Step } from "zeroshot-lab/lessons";
  import Explained from "../shell/Explained.svelte";
  import type { Answer } from "./answers.svelte.js";

  interface Props {
    step: Step;
    given: Answer | undefined;
    isRight: boolean | undefined;
    isPresenting: boolean;
    onanswer: (text: string) => void;
  }

  const { step, given, isRight, isPresenting, onanswer }: Props = $props();
  const id = $props.id();
  const right = $derived(step.choices[step.answer - 1]);
  let typed = $state("");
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

<div class="question" role="group" aria-labelledby={id} tabindex="-1" bind:this={box}>
  <p {id}><b>{step.question}</b></p>
  {#if given}
    <p data-testid="result">
      {#if isRight}<b class="right">Yes: {right}.</b>
      {:else}
        {#if given.text}You said: “{given.text}”.{/if}
        {#if right}<b>The answer: {right}.</b>{/if}
      {/if}
      <Explained text={step.result} />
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

  .row {
    gap: 0.3rem;
  }

  .row button {
    white-space: normal;
  }

  .right {
    color: var(--clip);
  }
</style>
