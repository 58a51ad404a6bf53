<!-- @component The few controls of a page that is shown to a room. -->
<script lang="ts">
  import type { Screen } from "zeroshot-lab";
  import Dialog from "../shell/Dialog.svelte";
  import Nav from "../shell/Nav.svelte";
  import NoHome from "../shell/NoHome.svelte";
  import QrCode from "../shell/QrCode.svelte";
  import { stepUrl, viewUrl } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";
  import { NAMES } from "../state/screens.js";
  import { clipped } from "../words.js";
  import { onClicker } from "./clicker.js";

  const app = getApp();
  const { address } = app;
  const SCREENS = Object.keys(NAMES) as Screen[];
  const hasLesson = $derived(Boolean(address.asides.lesson));
  const url = $derived(stepUrl(app) || viewUrl(app));
  let nav: ReturnType<typeof Nav>;
  let hasCode = $state(false);

  // A lesson turns its own steps.
  $effect(() => {
    if (hasLesson) return undefined;
    return onClicker((by) => {
      const next = SCREENS[SCREENS.indexOf(address.reading.live.screen) + by];
      if (next) nav.visit(next);
      scrollTo(0, 0);
    });
  });

  function leave(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    address.turn({ mode: "" });
  }

  /** Escape closes what is open first. */
  function onkeydowncapture({ key }: KeyboardEvent): void {
    const isBusy = document.querySelector("dialog, :popover-open, .menu [aria-expanded=true]");
    if (key === "Escape" && !isBusy) leave();
  }
</script>

<svelte:window {onkeydowncapture} />

<header class="row">
  <Nav bind:this={nav} />
  <button onclick={() => (hasCode = true)}>QR code</button>
  {#if document.fullscreenEnabled}
    <button onclick={() => document.documentElement.requestFullscreen().catch(() => undefined)}>
      Full screen
    </button>
  {/if}
  <button onclick={leave}>Stop presenting</button>
  {#if hasCode}
    <Dialog title="Open this on your own device" shape="wide" onclose={() => (hasCode = false)}>
      <div class="stack">
        <QrCode {url} size="min(26rem, 44vh)" />
        <code>{clipped(url, 160)}</code>
        <NoHome />
      </div>
    </Dialog>
  {/if}
</header>

<style>
  header {
    gap: 0.3rem;
    padding: 0.4rem 0;
    font-size: 0.78rem;
  }

  code {
    font-size: 1rem;
    text-align: center;
  }

  /* Zoom enlarges lines and marks with the type. A narrow window has no room for it. */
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
