<!-- @component The first view of the Data screen in the scenes: the pairs, the answers learned from them, and their accuracy. -->
<script lang="ts">
  import type { Estimation } from "zeroshot-lab";
  import { OBJECTIVES, predictorKey } from "../draw/keys.js";
  import AccuracyBars from "../prompts/AccuracyBars.svelte";
  import Answers from "../prompts/Answers.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { exactValues } from "../state/results.svelte.js";
  import Sample from "./Sample.svelte";

  interface Props {
    estimation: Answer<Estimation | undefined>;
    details: string[];
    /** Starts the learning, if it is waiting to be asked for. */
    onstart: (() => void) | undefined;
  }

  const { estimation, details, onstart }: Props = $props();
  const { lab, address, panels, theme } = getApp();
  const exact = exactValues(lab, address);
  const { learner } = $derived(address.reading.live);
  const found = $derived(estimation.value?.scenes ?? undefined);
  const { label, colour } = $derived(predictorKey(learner, theme.palette));
  const seesPixels = $derived(learner in OBJECTIVES);
</script>

<div class="thirds">
  <Sample {found} isStale={estimation.isStale} />
  <Answers name="learned" answers={found?.answers} isStale={estimation.isStale} {details}>
    {#snippet notes()}
      <p class="note last" role="status">
        {#if estimation.error}<span class="problem">{estimation.error}</span>
        {:else if onstart}
          This model is slow to learn. <button class="inline" onclick={onstart}>Start it</button>
        {:else if seesPixels}
          This model is {label}, and it learns from the pictures’ pixels.
        {:else}
          This model is a kernel estimator, a fast method that predicts from similar training
          examples. Its input is a list of each picture’s traits, such as the animal and the place,
          instead of pixels.
        {/if}
      </p>
    {/snippet}
  </Answers>
  <!-- In the other worlds, the panel “exact” draws the indirect predictor. -->
  <div class="stack" {@attach panels.mark("Exact")}>
    <AccuracyBars
      exact={exact.value}
      model={{
        name: seesPixels ? label : "This model",
        meaning:
          "It learns only from the pairs that you give it. With more pairs, it approaches the indirect predictor.",
        colour: seesPixels ? colour : theme.palette.clip,
        accuracy: found?.accuracy,
      }}
      isStale={estimation.isStale || exact.isStale}
    />
  </div>
</div>
