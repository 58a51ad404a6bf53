<!-- @component The choice of the method that learns from the sample. It waits in a fold. -->
<script lang="ts">
  import type { Learner } from "zeroshot-lab";
  import { OBJECTIVES } from "../draw/keys.js";
  import Choice from "../shell/Choice.svelte";
  import Fold from "../shell/Fold.svelte";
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
    conditional_mean:
      "Theorem 2’s estimator finds training images that resemble the new one, and averages their captions’ votes.",
    information_density:
      "Theorem 3’s estimator compares true pairs with randomly mismatched ones, to learn how well an image and a caption go together.",
    all_pairs_density:
      "This version of Theorem 3’s estimator uses every combination of an image and a caption as its mismatched pairs.",
    clip: "Two small encoders learn to match each image with its own caption.",
    spectral:
      "Two small encoders are trained with the spectral contrastive loss instead of CLIP’s loss.",
  };
  const live = $derived(address.reading.live);
</script>

<Fold title="Try another learning method" hint="Now: {NAMES[live.learner]}">
  <div class="row">
    <Choice
      label="Learner"
      name="learner"
      options={NAMES}
      value={live.learner}
      onchoose={(learner) => address.show({ learner })}
    />
    <span class="note">{MEANINGS[live.learner]}</span>
  </div>
  {#if !(live.learner in OBJECTIVES)}
    <div class="row">
      <Choice
        label="Filter"
        name="filter"
        options={{ tikhonov: "Tikhonov", "cut-off": "Cut-off" }}
        value={live.filter}
        onchoose={(filter) => address.show({ filter })}
      />
      <span class="note">
        The filter is the regularisation that keeps the estimator from fitting noise. Tikhonov
        regularisation shrinks the directions in which the data vary little, and the paper’s cut-off
        removes them.
      </span>
    </div>
  {/if}
</Fold>
