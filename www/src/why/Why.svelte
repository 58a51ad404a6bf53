<!-- @component The first screen: why it can work without labels. -->
<script lang="ts">
  import Explained from "../shell/Explained.svelte";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";
  import Panels from "./Panels.svelte";

  const { address } = getApp();
  let isAlive = $state(false);
</script>

<h1>How can a model name classes that it was never taught?</h1>
<p class="lead">
  <Explained
    text="It goes from the image to the captions that it might get, and from those to a label. That matches the direct route if captions say all that matters."
  />
  {#if !address.pageOptions.lesson}<button
      class="inline tour"
      onclick={() => address.open("#v=1&lesson=tour")}
    >
      Take the tour
    </button>{/if}
</p>

{#if address.isFinite}
  <p class="card">
    This link’s world is a table of named things, which has no planes to draw.
    <button class="inline" onclick={() => address.edit({ screen: "prompts" })}>
      See it as a flow
    </button>.
  </p>
{:else}
  <Panels onalive={() => (isAlive = true)} />
{/if}
<!-- The figure needs every core and a large download, so it waits until the panels are drawn. -->
{#if isAlive || address.isFinite}
  <Later load={() => import("./FigureAndSymbols.svelte")} />
{/if}

<style>
  .tour {
    color: var(--indirect);
    font-weight: 620;
  }
</style>
