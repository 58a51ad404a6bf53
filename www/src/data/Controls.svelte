<!-- @component The choice of the learner, and the sizes of its samples. -->
<script lang="ts">
  import type { Learner } from "zeroshot-lab";
  import { OBJECTIVES } from "../draw/keys.js";
  import PromptShift from "../prompts/PromptShift.svelte";
  import Choice from "../shell/Choice.svelte";
  import Steps from "../shell/Steps.svelte";
  import Theta from "../shell/Theta.svelte";
  import { getApp } from "../state/app.js";

  const { address } = getApp();
  const NAMES: Record<Learner, string> = {
    conditional_mean: "Conditional mean",
    information_density: "Density",
    all_pairs_density: "Density, all pairs",
    clip: "CLIP",
    spectral: "Spectral",
  };
  const MEANINGS: Record<Learner, string> = {
    conditional_mean: "Theorem 2: regresses each caption’s vote on its image.",
    information_density: "Theorem 3: tells true pairs from shuffled ones.",
    all_pairs_density: "Theorem 3, with every possible shuffled pair.",
    clip: "Two small encoders, pooled as a density.",
    spectral: "Two small encoders, pooled as a density.",
  };
  const SIZES = [8, 15, 30, 60, 125, 250, 500, 1000, 2000, 4000, 8000, 16000];

  const { live, classes } = $derived(address.reading);

  /** Changes whichever setting holds the number of prompts at present. */
  function slidePrompts(prompt_count: number): void {
    const prompts_per_class = Math.max(1, Math.floor(prompt_count / classes));
    address.slide(live.prompts_per_class > 0 ? { prompts_per_class } : { prompt_count });
  }
</script>

<div class="card controls">
  <div class="row">
    <Choice
      label="Learner"
      name="learner"
      options={NAMES}
      value={live.learner}
      onchoose={(learner) => address.show({ learner })}
    />
    <span class="note">{MEANINGS[live.learner]}</span>
    {#if !(live.learner in OBJECTIVES)}
      <Choice
        label="Filter"
        name="filter"
        options={{ tikhonov: "Tikhonov", "cut-off": "Cut-off" }}
        value={live.filter}
        onchoose={(filter) => address.show({ filter })}
      />
    {/if}
  </div>
  <div class="sliders">
    <Steps
      label="Pairs, N"
      name="pairs"
      value={live.pairs}
      steps={SIZES}
      onslide={(pairs) => address.slide({ pairs })}
    />
    <Steps
      label="Prompts, M"
      name="prompt_count"
      value={live.prompts_per_class * classes || live.prompt_count}
      steps={SIZES}
      onslide={slidePrompts}
    />
    {#if !address.isFinite}<Theta /><PromptShift />{/if}
  </div>
</div>

<style>
  .note {
    margin-right: auto;
  }
</style>
