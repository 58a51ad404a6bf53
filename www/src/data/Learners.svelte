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
      "Theorem 2’s estimator predicts, from an image, which class its caption would suggest.",
    information_density: "Theorem 3’s estimator learns to tell true pairs from shuffled ones.",
    all_pairs_density: "This is Theorem 3’s estimator, with every possible shuffled pair.",
    clip: "Two small encoders learn to match each image with its own caption.",
    spectral: "Two small encoders are trained with the spectral loss in place of CLIP’s.",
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
        The filter keeps the estimator from fitting noise. Tikhonov shrinks the weak directions in
        the data, and the paper’s cut-off drops them.
      </span>
    </div>
  {/if}
</Fold>
