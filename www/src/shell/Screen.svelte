<!-- @component The screen that the address names, below any errors in its link. -->
<script lang="ts">
  import type { Component } from "svelte";
  import type { Screen } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { NAMES } from "../state/screens.js";
  import Why from "../why/Why.svelte";
  import Later from "./Later.svelte";

  const { address } = getApp();

  /** The first screen comes with the page, and the others when they are asked for. */
  const LATER: Record<Exclude<Screen, "why">, () => Promise<{ default: Component }>> = {
    prompts: () => import("../prompts/Prompts.svelte"),
    data: () => import("../data/Data.svelte"),
    encoders: () => import("../encoders/Encoders.svelte"),
    real: () => import("../real/Real.svelte"),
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
{:else if screen === "why"}
  <Why />
{:else}
  <Later load={LATER[screen]} />
{/if}
