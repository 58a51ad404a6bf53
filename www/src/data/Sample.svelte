<!-- @component The first pre-training pairs of the scenes, as pictures with their captions. -->
<script lang="ts">
  import type { SceneLearning } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import Picture from "../scenes/Picture.svelte";
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";

  const { found, isStale }: { found: SceneLearning | undefined; isStale: boolean } = $props();
  const { lab } = getApp();
  const pairs = $derived(found?.pairs ?? []);
</script>

<Card
  title="What it learns from"
  isLive
  keys={[]}
  table={() => [
    ["scene", "caption"],
    ...pairs.map(({ scene, caption }) => [lab.scenes.scenes[scene]?.description ?? null, caption]),
  ]}
>
  <ul class={{ stale: isStale }}>
    {#each pairs as { scene, caption, is_telling }, position (position)}
      <li>
        <Picture {scene} />
        <span class={{ telling: is_telling }} data-export="text">“{caption}”</span>
      </li>
    {/each}
  </ul>
  {#snippet notes()}
    <p class="note last">
      {#if found}
        These are the first few of <span class="number">{counted(found.pair_count, "pair")}</span>.
        A caption is bold if it contains the answer to the question. In the whole training set,
        <b data-testid="telling">{counted(found.telling_count, "caption")}</b>
        {found.telling_count === 1 ? "contains" : "contain"} the answer.
      {/if}
    </p>
  {/snippet}
</Card>

<style>
  ul {
    display: grid;
    gap: 0.35rem;
    padding: 0;
    list-style: none;
  }

  li {
    display: grid;
    grid-template-columns: 3.5rem minmax(0, 1fr);
    align-items: center;
    justify-items: start;
    gap: 0.6rem;
    line-height: 1.25;
  }

  .telling {
    font-weight: 640;
  }
</style>
