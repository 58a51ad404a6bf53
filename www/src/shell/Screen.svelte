<!-- @component The screen that the address names, below any errors in its link. -->
<script lang="ts">
  import type { Component } from "svelte";
  import type { Screen } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { NAMES, START } from "../state/screens.js";
  import Story from "../story/Story.svelte";
  import Later from "./Later.svelte";

  const { address } = getApp();

  /** The first screen comes with the page, and the others when they are asked for. */
  const LATER: Record<Exclude<Screen, "story">, () => Promise<{ default: Component }>> = {
    why: () => import("../why/Why.svelte"),
    prompts: () => import("../prompts/Prompts.svelte"),
    data: () => import("../data/Data.svelte"),
    encoders: () => import("../encoders/Encoders.svelte"),
    real: () => import("../real/Real.svelte"),
    paper: () => import("../paper/Paper.svelte"),
    workbench: () => import("../workbench/Workbench.svelte"),
  };
  const screen = $derived(address.reading.live.screen);
  const isDamaged = $derived(address.isDamaged);
</script>

<svelte:head><title>Zero-Shot Lab: {NAMES[screen]}</title></svelte:head>

{#if isDamaged}<Later load={() => import("./Problems.svelte")} />{/if}
{#if !address.reading.abilities.has_exact_values && screen !== "real" && screen !== "workbench"}
  <h1>This screen needs a simulated world</h1>
  <p>
    It compares learners with exact values, and the emoji have none.
    <button class="inline" onclick={() => address.edit({ screen: "workbench" })}>
      Open this link in the workbench
    </button>
  </p>
{:else if address.reading.abilities.has_known_rates && (screen === "prompts" || screen === "encoders")}
  <h1>This screen does not show the circle</h1>
  <p>
    The circle is for testing how fast errors fall.
    <button class="inline" onclick={() => address.edit({ screen: "data" })}>
      Open this link on the Data screen
    </button>
  </p>
{:else if screen === "story" && !address.reading.abilities.has_scenes}
  <h1>The story needs the scenes</h1>
  <p>
    Your link selects another world.
    <button class="inline" onclick={() => address.open(START.story)}>Start the story</button>
  </p>
{:else if screen === "story"}
  <Story />
{:else}
  <Later load={LATER[screen]} />
{/if}
