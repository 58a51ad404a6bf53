<script lang="ts">
  import { type Component, untrack } from "svelte";
  import type { Lab, Screen } from "zeroshot-lab";
  import Header from "./shell/Header.svelte";
  import Later from "./shell/Later.svelte";
  import Problems from "./shell/Problems.svelte";
  import { startApp } from "./state/app.js";
  import Why from "./why/Why.svelte";

  const { lab }: { lab: Lab } = $props();
  const { address } = startApp(untrack(() => lab));

  /** The first screen comes with the page, and the others when they are asked for. */
  const LATER: Record<Exclude<Screen, "why">, () => Promise<{ default: Component }>> = {
    prompts: () => import("./prompts/Prompts.svelte"),
    data: () => import("./data/Data.svelte"),
    encoders: () => import("./encoders/Encoders.svelte"),
    real: () => import("./real/Real.svelte"),
    workbench: () => import("./workbench/Workbench.svelte"),
  };
  const screen = $derived(address.reading.live.screen);
</script>

<div class="page">
  <Header />
  <main>
    <Problems />
    {#if screen === "why"}
      <Why />
    {:else}
      <Later load={LATER[screen]} />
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
