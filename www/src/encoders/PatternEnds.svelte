<!-- @component One pattern of the scenes, shown by the pictures and the captions at its two ends. -->
<script lang="ts">
  import type { Pattern } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import Picture from "../scenes/Picture.svelte";
  import { getApp } from "../state/app.js";
  import { fixed } from "../words.js";
  import { traitNames } from "./traits.js";

  const { pattern, number }: { pattern: Pattern | undefined; number: number } = $props();
  const { lab } = getApp();
  const ENDS = ["One end", "The other end"];
  const ends = $derived(pattern?.ends ?? []);
</script>

<Card
  title={pattern
    ? `Pattern ${number}, the weakest one kept: ${traitNames(pattern.traits)}`
    : "The weakest pattern kept"}
  name="image-pattern"
  isLive
  keys={[]}
  table={() => [
    ["kind", "text", "value"],
    ...ends.flatMap(({ scenes, captions }) => [
      ...scenes.map(([scene, value]) => [
        "picture",
        lab.scenes.scenes[scene]?.description ?? null,
        value,
      ]),
      ...captions.map(([text, value]) => ["caption", text, value]),
    ]),
  ]}
>
  <div class="ends">
    {#each ends as { scenes, captions }, end (end)}
      <div class="end" role="group" aria-label={ENDS[end]}>
        <div class="pictures">
          {#each scenes as [scene], position (position)}<Picture {scene} />{/each}
        </div>
        <ul>
          {#each captions as [text], position (position)}
            <li><span data-export="text">“{text}”</span></li>
          {/each}
        </ul>
      </div>
      {#if end === 0}<b class="versus" data-export="text">versus</b>{/if}
    {/each}
  </div>
  {#snippet notes()}
    <p class="note last">
      {#if pattern}
        A pattern gives a score to every picture and every caption. The two groups shown have the
        highest and the lowest scores. The pattern’s strength, <b
          class="number"
          data-testid="strength"
        >
          {fixed(pattern.strength, 2)}
        </b>, is the correlation between a picture’s score and its caption’s score.
      {:else if number === 0}
        No pattern is kept, so all pictures have the same embedding.
      {/if}
    </p>
  {/snippet}
</Card>

<style>
  .ends {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    gap: 0.4rem 0.7rem;
    min-height: 9rem;
  }

  .pictures {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 0.3rem;
    margin-bottom: 0.35rem;
  }

  .versus {
    margin-top: 1.7rem;
    color: var(--muted);
  }

  ul {
    padding: 0;
    list-style: none;
    text-align: center;
  }

  @media (width < 62rem) {
    .pictures {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    .versus {
      font-size: 0.75rem;
    }

    .ends {
      column-gap: 0.3rem;
    }

    li {
      margin-bottom: 0.3rem;
      font-size: 0.82rem;
      line-height: 1.2;
    }
  }
</style>
