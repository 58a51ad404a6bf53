<!-- @component What to bring, before there are any files. -->
<script lang="ts">
  import type { OwnEvaluation } from "./evaluation.svelte.js";

  const { own, onchoose }: { own: OwnEvaluation; onchoose: (isFolder: boolean) => void } = $props();
  const NEEDED = [
    ["Images", "[image, dim]", "One embedding for each test image."],
    [
      "Prompts",
      "[class, prompt, dim]",
      "One embedding for each prompt of each class. A file for each template also works. Bring several sets to compare them.",
    ],
    [
      "Labels, if you have any",
      "[image]",
      "Each image’s class, as a name or as a number from 0. If both files have file names or ids, the rows are matched by them.",
    ],
    [
      "Optional",
      "",
      "You can add class names, the prompts’ texts, separate training images, groups of images or of classes, and each image’s own caption.",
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
      {own.preparing ?? "A link to this page does not include your files."}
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
