<!-- @component The header of presenting mode, which also enlarges the page. -->
<script lang="ts">
  import type { Screen } from "zeroshot-lab";
  import Nav from "../shell/Nav.svelte";
  import { getApp } from "../state/app.js";
  import { NAMES } from "../state/screens.js";
  import { chapterLink } from "../story/chapters.js";
  import ClassCode from "./ClassCode.svelte";
  import { onClicker } from "./clicker.js";

  const { address } = getApp();
  const SCREENS = Object.keys(NAMES) as Screen[];
  const hasLesson = $derived(Boolean(address.pageOptions.lesson));
  let nav: ReturnType<typeof Nav>;
  let hasCode = $state(false);

  // With no lesson open, a clicker moves through the story and then the screens. Otherwise the lesson's player has it.
  $effect(() => {
    if (hasLesson) return undefined;
    return onClicker((by) => {
      const { screen, chapter } = address.reading.live;
      const inStory = screen === "story" ? chapterLink(chapter + by) : undefined;
      const next = SCREENS[SCREENS.indexOf(screen) + by];
      if (inStory) address.open(inStory);
      else if (next) nav.visit(next);
      scrollTo(0, 0);
    });
  });

  function leave(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    address.setPageOptions({ mode: "" });
  }

  /** Q shows and hides the QR code. Escape closes whatever is open, and otherwise stops presenting. */
  function onkeydowncapture({ key, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
    const isBusy = document.querySelector("dialog, [role=tooltip]:not([hidden]), .menu .card");
    const isTyping = document.activeElement?.matches("textarea, select, [type=text]");
    if (key === "Escape" && !isBusy) leave();
    if (key.toLowerCase() === "q" && !(ctrlKey || metaKey || altKey || repeat || isTyping)) {
      hasCode = !hasCode;
    }
  }
</script>

<svelte:window {onkeydowncapture} />

<header class="row">
  <Nav bind:this={nav} />
  <button aria-label="QR code" aria-keyshortcuts="Q" onclick={() => (hasCode = true)}>
    QR code <kbd aria-hidden="true">Q</kbd>
  </button>
  {#if document.fullscreenEnabled}
    <button onclick={() => document.documentElement.requestFullscreen().catch(() => undefined)}>
      Full screen
    </button>
  {/if}
  <button onclick={leave}>Stop presenting</button>
  {#if hasCode}<ClassCode onclose={() => (hasCode = false)} />{/if}
</header>

<style>
  header {
    gap: 0.3rem;
    padding: 0.4rem 0;
    font-size: 0.78rem;
  }

  kbd {
    padding: 0 0.3rem;
    border: 1px solid var(--edge);
    border-radius: 0.25rem;
    font: inherit;
  }

  /* Zooming enlarges lines and marks as well as text. A narrow window has no room for that. */
  @media (width >= 62rem) {
    :global(html:has([data-mode="present"])) {
      --zoom: 1.25;
    }
  }

  @media (width >= 110rem) {
    :global(html:has([data-mode="present"])) {
      --zoom: 1.7;
    }
  }

  :global([data-mode="present"]) {
    zoom: var(--zoom);
  }

  :global([data-mode="present"] h1) {
    margin-bottom: 0.6rem;
  }

  :global(.page[data-mode="present"] :is(.extra, .lead, .remark, footer, .card p.note.last)) {
    display: none;
  }
</style>
