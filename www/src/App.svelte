<script lang="ts">
  import { untrack } from "svelte";
  import type { Lab } from "zeroshot-lab";
  import Footer from "./shell/Footer.svelte";
  import Header from "./shell/Header.svelte";
  import Later from "./shell/Later.svelte";
  import Screen from "./shell/Screen.svelte";
  import { startApp } from "./state/app.js";

  const { lab }: { lab: Lab } = $props();
  const { address } = startApp(untrack(() => lab));
  const { mode, lesson } = $derived(address.asides);
</script>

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
  </div>
{/if}

<style>
  .page {
    max-width: 92rem;
    margin: 0 auto;
    padding: 0 clamp(0.75rem, 2.2vw, 2rem);
  }
</style>
