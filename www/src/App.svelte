<script lang="ts">
  import { untrack } from "svelte";
  import type { Lab } from "zeroshot-lab";
  import Engines from "./figure/Engines.svelte";
  import Figure from "./figure/Figure.svelte";
  import Header from "./shell/Header.svelte";
  import Problems from "./shell/Problems.svelte";
  import { startApp } from "./state/app.js";
  import Symbols from "./why/Symbols.svelte";
  import Why from "./why/Why.svelte";

  const { lab }: { lab: Lab } = $props();
  startApp(untrack(() => lab));
  let isAlive = $state(false);
</script>

<div class="page">
  <Header />
  <main>
    <Problems />
    <Why onalive={() => (isAlive = true)} />
    <!-- The sweep takes every core, and its charts a large download, so the first screen goes first. -->
    {#if isAlive}
      <Figure />
      <Symbols />
      <Engines />
    {/if}
  </main>
  <footer class="note">
    A lab for Ronak Mehta and Zaid Harchaoui’s <cite>
      A Generalization Theory for Zero-Shot Prediction
    </cite> (ICML 2025). Every number is computed on this device, unless it is labelled as published.
  </footer>
</div>

<style>
  .page {
    max-width: 92rem;
    margin: 0 auto;
    padding: 0 clamp(0.75rem, 2.2vw, 2rem);
  }

  footer {
    margin-top: 2rem;
    padding: 1rem 0 2rem;
    border-top: 1px solid var(--line);
  }
</style>
