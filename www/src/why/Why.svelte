<!-- @component Why zero-shot prediction works without labels, in the paper's Gaussian world. -->
<script lang="ts">
  import Explained from "../shell/Explained.svelte";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";
  import Panels from "./Panels.svelte";

  const { address } = getApp();
  let isAlive = $state(false);
</script>

<h1>Why can it work without labels?</h1>
<p class="lead">
  <Explained
    text="Here images and captions of cats and dogs are points. The indirect predictor labels an image by its likely captions. With good ones, it matches the direct predictor."
  />
  {#if !address.pageOptions.lesson}<button
      class="inline tour"
      onclick={() => address.open("#v=1&lesson=tour")}
    >
      Tour the theory
    </button>{/if}
</p>

{#if !address.reading.abilities.has_planes}
  <p class="card">
    This screen draws only the Gaussian world, and your link selects another world.
    <button class="inline" onclick={() => address.edit({ screen: "prompts" })}>
      Open it on the Prompts screen
    </button>.
  </p>
{:else}
  <Panels onalive={() => (isAlive = true)} />
{/if}
<!-- The figure needs every core and a large download, so it waits until the panels are drawn. -->
{#if isAlive || !address.reading.abilities.has_planes}
  <Later load={() => import("./FigureAndSymbols.svelte")} />
{/if}

<style>
  .tour {
    color: var(--indirect);
    font-weight: 620;
  }
</style>
