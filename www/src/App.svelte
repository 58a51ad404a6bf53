<script lang="ts">
  import { untrack } from "svelte";
  import type { Lab } from "zeroshot-lab";
  import { ignoreDoubleClicks } from "./shell/clicks.js";
  import Footer from "./shell/Footer.svelte";
  import Header from "./shell/Header.svelte";
  import Later from "./shell/Later.svelte";
  import Screen from "./shell/Screen.svelte";
  import SweepProgress from "./shell/SweepProgress.svelte";
  import { startApp } from "./state/app.js";

  const { lab }: { lab: Lab } = $props();
  const { address, sweep } = startApp(untrack(() => lab));
  const { mode, lesson } = $derived(address.pageOptions);
  $effect(ignoreDoubleClicks);

  /** A browser would leave the page to show a dropped file. Screens that take files still get them. */
  function stayOnDrop(event: DragEvent): void {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  }

  $effect(() => {
    if (sweep.result) untrack(() => address.refresh());
  });
</script>

<svelte:document ondragover={stayOnDrop} ondrop={stayOnDrop} />

{#if mode === "embed"}
  <Later load={() => import("./teach/Embed.svelte")} />
{:else}
  <div class="page" data-mode={mode}>
    {#if mode === "present"}
      <Later load={() => import("./teach/Presenter.svelte")} />
    {:else}
      <Header />
    {/if}
    {#if mode === "edit"}<Later load={() => import("./teach/Editor.svelte")} isQuiet />{/if}
    <main>
      {#if lesson}<Later load={() => import("./teach/Lesson.svelte")} />{:else}<Screen />{/if}
    </main>
    <Footer />
    <SweepProgress />
  </div>
{/if}

<style>
  .page {
    max-width: 92rem;
    margin: 0 auto;
    padding: 0 clamp(0.75rem, 2.2vw, 2rem);
  }
</style>
