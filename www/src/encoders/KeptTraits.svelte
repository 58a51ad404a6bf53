<!-- @component The exact accuracy on each trait of the scenes, from the patterns that are kept. -->
<script lang="ts">
  import type { KeptTrait } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import ShareBar from "../prompts/ShareBar.svelte";
  import { TRAITS } from "../scenes/words.js";
  import { getApp } from "../state/app.js";
  import { counted, percent } from "../words.js";

  const { traits, kept }: { traits: KeptTrait[]; kept: number } = $props();
  const { address, theme } = getApp();

  const rows = $derived(
    traits.map(({ name, accuracies, needed_rank }) => {
      const accuracy = accuracies[kept] ?? NaN;
      const isChance = percent(accuracy) === percent(accuracies[0] ?? NaN);
      const mention = address.reading.live[`mention_${name}`];
      return { name, accuracy, isChance, mention, needed_rank };
    }),
  );
</script>

<Card
  title="Which traits can it still tell apart?"
  name="the-predictor-rebuilt"
  isLive
  keys={[]}
  details={[`Exact accuracies with ${counted(kept, "pattern")}.`]}
  table={() => [
    ["trait", "mentioned", "accuracy"],
    ...rows.map((row) => [row.name, row.mention, row.accuracy]),
  ]}
>
  <ul>
    {#each rows as { name, accuracy, isChance, mention, needed_rank } (name)}
      <li>
        <p class={["top", { dropped: isChance }]}>
          <b data-export="text">{TRAITS[name].title}</b>
          <b class="number" data-export="text" data-testid="kept_{name}">
            {isChance ? "guessing: " : ""}{percent(accuracy)}
          </b>
        </p>
        <ShareBar share={accuracy} colour={theme.palette[isChance ? "muted" : "indirect"]} />
        <p class="note">
          {mention > 0 ? `${percent(mention)} of captions mention it.` : "No caption mentions it."}
          {#if needed_rank === null}
            No pattern reveals it.
          {:else}
            It needs <button class="inline" onclick={() => address.edit({ rank: needed_rank })}>
              {counted(needed_rank - 1, "pattern")}
            </button>.
          {/if}
        </p>
      </li>
    {/each}
  </ul>
  {#snippet notes()}
    <p class="note last">
      Each bar is the exact accuracy of an ideal model that has only the kept patterns. The less
      often captions mention a trait, the weaker its patterns are, and the sooner it is dropped.
    </p>
  {/snippet}
</Card>

<style>
  ul {
    display: grid;
    gap: 0.55rem;
    padding: 0;
    list-style: none;
  }

  li {
    display: grid;
    gap: 0.1rem;
  }

  .top {
    display: flex;
    justify-content: space-between;
  }

  .dropped {
    color: var(--muted);
  }
</style>
