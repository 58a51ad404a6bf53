<!-- @component Whatever stops the evaluation: files that were not loaded, a question or a refusal. -->
<script lang="ts">
  import type { OwnEvaluation } from "./evaluation.svelte.js";

  const { own }: { own: OwnEvaluation } = $props();
  const SHOWN_PROBLEMS = 5;

  /** Brings a message into view whenever `message` is a new one. */
  const reveal = (message: unknown) => (card: HTMLElement) => {
    if (message) card.scrollIntoView({ block: "nearest" });
  };
</script>

{#if own.problems.length > 0}
  <div class="card refusal" role="alert" {@attach reveal(own.problems)}>
    <h3>Some files were not loaded</h3>
    {#each own.problems.slice(0, SHOWN_PROBLEMS) as problem, position (position)}<p>
        {problem}
      </p>{/each}
    {#if own.problems.length > SHOWN_PROBLEMS}
      <p>{own.problems.length - SHOWN_PROBLEMS} more files were not loaded either.</p>
    {/if}
    {#if own.inputs || own.question}
      <div><button onclick={() => own.run()}>Continue with the other files</button></div>
    {/if}
  </div>
{:else if own.question}
  {const { text, readings } = $derived(own.question.question)}
  <div class="card question" role="alert" {@attach reveal(own.question)}>
    <h3>Please answer this before the files are scored</h3>
    <p>{text}</p>
    <div class="row">
      {#each readings as reading, position (position)}
        <button onclick={() => own.answer(reading.answer)}>{reading.text}</button>
      {/each}
    </div>
  </div>
{:else if own.analysis.error}
  <div class="card refusal" role="alert" {@attach reveal(own.analysis.error)}>
    <h3>These files cannot be scored</h3>
    <p>{own.analysis.error}</p>
  </div>
{/if}

<style>
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4rem;
    border-width: 2px;
    scroll-margin: 1rem;
    overflow-wrap: anywhere;
  }

  .refusal {
    border-color: var(--alarm);
  }

  .question {
    border-color: var(--indirect);
  }

  button {
    max-width: 100%;
    height: auto;
    padding-block: 0.3rem;
    text-align: left;
    white-space: normal;
  }
</style>
