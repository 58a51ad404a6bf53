<!-- @component The accuracy with labels, through captions with unlimited data, and of the trained model. -->
<script lang="ts">
  import type { Snapshot } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { exactValues } from "../state/results.svelte.js";
  import type { Training } from "../state/training.svelte.js";
  import { percent } from "../words.js";

  const { training }: { training: Training<Snapshot> } = $props();
  const { lab, address } = getApp();
  const exact = exactValues(lab, address);
  const accuracies = $derived([
    ["direct", "Direct, from labels", "exact", exact.value?.direct_accuracy.value],
    ["indirect", "Indirect, from captions", "exact", exact.value?.indirect_accuracy.value],
    ["clip", "Our small CLIP", "trained here", training.snapshot.value?.accuracy],
  ] as const);
</script>

<dl>
  {#each accuracies as [name, title, source, value] (name)}
    <div>
      <dt>{title} <span class="note">{source}</span></dt>
      <dd class="number {name}" data-testid="{name}_accuracy">
        {value === undefined ? "…" : percent(value)}
      </dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 0.4rem;
    text-align: center;
  }

  div {
    display: flex;
    flex-direction: column-reverse;
    justify-content: start;
  }

  dt {
    flex: 1;
    font-size: 0.78rem;
    line-height: 1.2;
  }

  span {
    display: block;
    font-size: 0.72rem;
  }

  dd {
    font-size: clamp(1.4rem, 4cqw, 2rem);
    font-weight: 680;
    line-height: 1.15;
  }

  .indirect {
    color: var(--indirect);
  }

  .clip {
    color: var(--clip);
  }
</style>
