<!-- @component The opening story: one idea and one live figure at a time. -->
<script lang="ts">
  import { type Component, tick } from "svelte";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";
  import { CHAPTERS, chapterLink } from "./chapters.js";
  import ZeroShot from "./ZeroShot.svelte";

  /** The first step comes with the page, and the others when they are asked for. */
  const LATER: (() => Promise<{ default: Component }>)[] = [
    () => import("./Learning.svelte"),
    () => import("./Votes.svelte"),
    () => import("./BlindSpot.svelte"),
    () => import("./Backgrounds.svelte"),
    () => import("./WritingPrompts.svelte"),
    () => import("./Losses.svelte"),
  ];

  const { address } = getApp();
  const chapter = $derived(address.reading.live.chapter);
  const load = $derived(LATER[chapter - 2]);
  /** Each step reopens as the reader left it. */
  const lastLinks: Record<number, string> = $state({});
  let steps = $state<HTMLElement>();

  $effect(() => {
    lastLinks[chapter] = address.reading.link;
    // Fetching the next step now means that "Next" shows it at once.
    const timer = setTimeout(() => LATER[chapter - 1]?.().catch(() => undefined), 2000);
    return () => clearTimeout(timer);
  });

  async function go(to: number): Promise<void> {
    const link = lastLinks[to] ?? chapterLink(to);
    if (!link) return;
    address.open(link);
    await tick();
    steps?.scrollIntoView({ block: "nearest" });
  }
</script>

<div class="story">
  {#if !address.pageOptions.lesson}
    <nav aria-label="Steps of the story" bind:this={steps}>
      {#each CHAPTERS as { name }, position (name)}
        <button
          aria-label="{position + 1}. {name}"
          aria-current={position + 1 === chapter ? "step" : undefined}
          onclick={() => go(position + 1)}
        >
          <b>{position + 1}.</b> <span>{name}</span>
        </button>
      {/each}
    </nav>
  {/if}

  <div class="chapter">
    {#if load}<Later {load} />{:else}<ZeroShot />{/if}
  </div>

  {#if !address.pageOptions.lesson}
    <div class="row moves">
      <button data-repeats aria-disabled={chapter === 1} onclick={() => go(chapter - 1)}>
        Back
      </button>
      <button
        data-repeats
        class={{ primary: chapter < CHAPTERS.length }}
        aria-disabled={chapter === CHAPTERS.length}
        onclick={() => go(chapter + 1)}
      >
        {chapter < CHAPTERS.length ? `Next: ${CHAPTERS[chapter]?.name}` : "Next"}
      </button>
    </div>
  {/if}
  <p class="visually-hidden" role="status">
    Step {chapter} of {CHAPTERS.length}: {CHAPTERS[chapter - 1]?.name}
  </p>
</div>

<style>
  .story {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.7rem;
    max-width: 80rem;
    margin-inline: auto;
  }

  nav {
    display: flex;
    gap: 0.3rem;
    scroll-margin-top: 8rem;
  }

  nav button {
    flex: 1;
    gap: 0.25rem;
    min-width: 0;
    padding: 0;
    border-width: 0 0 4px;
    border-color: var(--line);
    border-radius: 0;
    background: none;
    color: var(--muted);
    font-size: 0.84rem;
  }

  nav button[aria-current] {
    border-color: var(--indirect);
    color: var(--ink);
  }

  .moves {
    gap: 0.5rem;
  }

  .moves button {
    min-height: 2.5rem;
    padding-inline: 1.1rem;
    font-size: 0.95rem;
  }

  @media (width < 56rem) {
    nav span {
      display: none;
    }

    .moves {
      justify-content: space-between;
    }
  }

  /* The buttons sit under the text, in the same place at every step. */
  @media (width >= 62rem) {
    .chapter {
      display: grid;
      min-height: min(36.5rem, 100dvh / var(--zoom, 1) - 8.2rem);
    }

    .moves {
      position: sticky;
      bottom: 0.6rem;
      justify-self: start;
      margin-top: -3.2rem;
    }
  }
</style>
