<!-- @component What to bring, before there are any files. -->
<script lang="ts">
  import type { OwnEvaluation } from "./evaluation.svelte.js";

  const { own, onchoose }: { own: OwnEvaluation; onchoose: (isFolder: boolean) => void } = $props();
  const NEEDED = [
    ["Images", "[image, dim]", "One embedding for each test image."],
    [
      "Labels",
      "[image]",
      "Each image’s class, by its number from 0 or by its name. Rows are matched by file name or id if both files have one.",
    ],
    [
      "Prompts",
      "[class, prompt, dim]",
      "Or a [class, dim] file for each template, or a flat list with its classes. Bring several sets to compare them.",
    ],
    [
      "If you have them",
      "",
      "Class names, the prompts’ texts, and an embedding of each image’s own caption, to test the theory.",
    ],
  ];
</script>

<section class="card" aria-label="Your files">
  <div class="call">
    <h2>Drop your embeddings here</h2>
    <p class="note">
      Files or folders: NumPy, PyTorch, safetensors, Parquet, Arrow, Excel, JSON or CSV
    </p>
    <div class="row">
      <button class="primary" onclick={() => onchoose(false)}>Choose files</button>
      <button onclick={() => onchoose(true)}>Choose a folder</button>
      <button onclick={() => (own.preparing ? own.clear() : own.loadSample())}>
        {own.preparing ? "Cancel" : "Try a sample"}
      </button>
    </div>
    <p class="note" role="status">
      {own.preparing ?? "A link to this page needs the files: it holds none of them."}
    </p>
  </div>
  <dl>
    {#each NEEDED as [name, shape, meaning] (name)}
      <div>
        <dt><b>{name}</b> <code>{shape}</code></dt>
        <dd class="note">{meaning}</dd>
      </div>
    {/each}
  </dl>
</section>

<style>
  section {
    padding: 1rem clamp(0.8rem, 2vw, 1.5rem) 1.3rem;
    border: 2px dashed var(--edge);
  }

  .call .row {
    justify-content: center;
  }

  .call {
    display: grid;
    justify-items: center;
    gap: 0.6rem;
    padding: clamp(0.5rem, 4vw, 3rem) 0;
    text-align: center;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
    gap: 0.6rem 1.5rem;
  }

  dl > div {
    padding-left: 0.7rem;
    border-left: 3px solid var(--indirect);
  }

  dl > :last-child {
    border-color: var(--edge);
  }
</style>
