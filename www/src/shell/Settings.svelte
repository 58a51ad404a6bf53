<!-- @component The settings of the core's table, by stage. -->
<script lang="ts">
  import type { Stage } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import Setting from "./Setting.svelte";

  const { except = [] }: { except?: string[] } = $props();
  const { lab } = getApp();

  /** The settings of the stage `view` have their own controls on the page. */
  const HEADINGS: Record<Exclude<Stage, "view">, string> = {
    world: "The world",
    prompts: "Prompts",
    fit: "Training",
    clip: "CLIP",
    vicreg: "VICReg",
    barlow: "Barlow Twins",
    kernel: "Kernel estimators",
    score: "Testing",
    accuracy: "Accuracy",
    theory: "Population values (unlimited data)",
    sweep: "The figure",
  };
</script>

{#each Object.entries(HEADINGS) as [stage, heading] (stage)}
  {const own = $derived(
    lab.settings.filter((each) => each.stage === stage && !except.includes(each.name)),
  )}
  {#if own.length > 0}<h3>{heading}</h3>{/if}
  {#each own as setting (setting.name)}<Setting {setting} />{/each}
{/each}

<style>
  h3 {
    margin-top: 1.4rem;
    break-after: avoid;
  }
</style>
