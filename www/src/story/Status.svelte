<!-- @component How far the story's model has trained, and its accuracy on pictures that it has not seen. -->
<script lang="ts">
  import type { Snapshot } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import type { Training } from "../state/training.svelte.js";
  import { counted, percent } from "../words.js";

  const { training }: { training: Training<Snapshot> } = $props();
  const { address } = getApp();
  const { value: frame, error } = $derived(training.snapshot);
  const { pairs, test_images } = $derived(address.reading.live);
</script>

<div>
  <progress aria-label="Training" max={frame?.steps ?? 1} value={frame?.step ?? 0}></progress>
  <p class="note" role="status" aria-busy={training.isPlaying} data-testid="model">
    {#if error}
      <span class="problem">{error}</span>
    {:else if training.isDone && !frame?.scenes}
      <span class="problem">Training diverged. Try a smaller learning_rate under Settings.</span>
    {:else if training.isDone}
      Trained here on {counted(pairs, "captioned picture")}. Accuracy on
      {counted(test_images, "new picture")}:
      <b class="number">{percent(frame?.accuracy ?? NaN, 1)}</b>
    {:else if training.isPlaying}
      The model is training in your browser on {counted(pairs, "captioned picture")}…
    {:else}
      The model has not finished training.
      <button class="inline" onclick={() => training.play()}>Train it</button>
    {/if}
  </p>
</div>

<style>
  div {
    display: grid;
    gap: 0.25rem;
  }

  progress {
    width: 100%;
    height: 4px;
    border: 0;
    appearance: none;
    background: var(--line);
  }

  progress::-webkit-progress-bar {
    background: var(--line);
  }

  progress::-webkit-progress-value {
    background: var(--clip);
  }

  progress::-moz-progress-bar {
    background: var(--clip);
  }

  p {
    font-size: 0.82rem;
    text-align: center;
  }

  b {
    color: var(--ink);
  }

  /* Two lines are kept free, so that the figure does not move when the text changes. */
  @container (width < 34rem) {
    p {
      min-height: 2lh;
    }
  }
</style>
