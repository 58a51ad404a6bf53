<!-- @component The photos under their predicted classes. A photo glides to its new class when that changes. -->
<script lang="ts">
  import { prefersReducedMotion } from "svelte/motion";
  import { classColour } from "../../draw/palette.js";
  import Dialog from "../../shell/Dialog.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, percent } from "../../words.js";
  import { pilesOf } from "./piles.js";
  import type { Session } from "./session.svelte.js";
  import Tiles from "./Tiles.svelte";

  const { session, onopen }: { session: Session; onopen: (path: string) => void } = $props();
  const { theme, panels } = getApp();
  const { analysis, photos, sample, textShare } = $derived(session);
  const { report, predictions } = $derived(analysis);
  const classes = $derived(report?.understood.classes ?? []);
  const piles = $derived(pilesOf(photos, classes, predictions));
  const labelled = $derived(predictions?.label.filter((label) => label >= 0).length ?? 0);
  const accuracy = $derived(labelled > 0 ? report?.sets[0]?.top1 : undefined);
  const isStale = $derived(session.sorted && session.sorted.prompts !== session.prompts);
  /** Fewer classes have room for more photos each. */
  const shown = $derived(
    piles.length <= 2 ? 48 : piles.length <= 4 ? 32 : piles.length <= 12 ? 18 : 12,
  );
  let section = $state<HTMLElement>();
  let openedName = $state<string>();
  const opened = $derived(piles.find(({ name }) => name === openedName));

  const tiles = (): HTMLElement[] => [
    ...(section?.querySelectorAll<HTMLElement>("[data-path]") ?? []),
  ];
  let before: Record<string, DOMRect> = {};

  $effect.pre(() => {
    void piles;
    const moving = prefersReducedMotion.current || !session.album.isComplete ? [] : tiles();
    before = Object.fromEntries(
      moving.map((tile) => [tile.dataset.path, tile.getBoundingClientRect()]),
    );
  });

  $effect(() => {
    void piles;
    const moves = tiles().map((tile) => [tile, tile.getBoundingClientRect()] as const);
    for (const [tile, { x, y }] of moves) {
      const from = before[tile.dataset.path ?? ""];
      if (from?.x === undefined || (from.x === x && from.y === y)) continue;
      const translate = [`${from.x - x}px ${from.y - y}px`, "0 0"];
      tile.animate({ translate }, { duration: 450, easing: "ease-in-out" });
    }
  });
</script>

<section
  class="stack"
  aria-label="The sorted pictures"
  bind:this={section}
  {@attach panels.mark("The sorted pictures", "sorted-photos")}
>
  <div class="row top">
    <p role="status" class={{ stale: isStale }}>
      {#if accuracy !== undefined}
        <b class="number" data-testid="photo-accuracy">{percent(accuracy, 1)}</b>
        accuracy on {counted(labelled, "labelled picture")}
      {/if}
    </p>
    <p class="note">
      {#if textShare !== undefined}
        <span class="number" aria-busy="true">Embedding the prompts: {percent(textShare)}</span>
      {:else}
        {#if piles.some(({ wrong }) => wrong > 0)}Mistakes are marked ✕.{/if}
        Open a picture to see its scores.
      {/if}
    </p>
  </div>
  <ul class={["piles", { few: piles.length <= 4 && piles.length !== 3 }]}>
    {#each piles as pile (pile.name)}
      {const colour = $derived(
        pile.place === undefined ? theme.palette.edge : classColour(theme.palette, pile.place),
      )}
      <li class="card" style:--colour={colour} data-testid="pile">
        <div class="head">
          <h3>{pile.name}</h3>
          <button
            class="inline note number"
            disabled={pile.photos.length === 0}
            onclick={() => (openedName = pile.name)}
          >
            {counted(pile.photos.length, "picture")}{#if pile.wrong > 0}, {pile.wrong} wrong{/if}
            <span class="visually-hidden">under {pile.name}: show all</span>
          </button>
        </div>
        <Tiles photos={pile.photos.slice(0, shown)} label={pile.name} {onopen} />
      </li>
    {/each}
  </ul>
  {#if sample}
    <p class="note" data-testid="precomputed">
      <b>Precomputed.</b> A script embedded these pictures and their starting prompts with
      {session.standard.model.name}. The sorting is computed here. {sample.credit}
    </p>
  {/if}
</section>

{#if opened}
  <Dialog title="Sorted as {opened.name}" shape="wide" onclose={() => (openedName = undefined)}>
    <Tiles photos={opened.photos} label={opened.name} {onopen} isLarge />
  </Dialog>
{/if}

<style>
  section {
    gap: 0.45rem;
  }

  .top {
    align-items: baseline;
    justify-content: space-between;
  }

  .top b {
    color: var(--indirect);
    font-size: 1.5rem;
    line-height: 1.2;
  }

  .piles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.6rem;
    padding: 0;
    list-style: none;
  }

  .few {
    grid-template-columns: repeat(auto-fit, minmax(min(max(17rem, 40%), 100%), 1fr));
  }

  .card {
    padding: 0.4rem 0.6rem 0.6rem;
    border-top: 3px solid var(--colour);
  }

  .head {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.5rem;
    margin-bottom: 0.3rem;
  }

  h3 {
    overflow-wrap: anywhere;
  }

  button.inline {
    min-height: 1.5rem;
    text-decoration-color: var(--edge);
  }
</style>
