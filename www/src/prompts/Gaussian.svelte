<!-- @component The Prompts screen in the Gaussian world. -->
<script lang="ts">
  import type { PromptScene } from "zeroshot-lab";
  import Findings from "../shell/Findings.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import type { Results } from "../state/results.svelte.js";
  import { CLASSES } from "../words.js";
  import Accuracies from "./Accuracies.svelte";
  import Conditions from "./Conditions.svelte";
  import ErrorMap from "./ErrorMap.svelte";

  import { PREDICTOR_FINDINGS, THEOREM_1_FINDINGS } from "./findings.js";
  import ConfusionMatrix from "./ConfusionMatrix.svelte";
  import PromptPlane from "./PromptPlane.svelte";
  import Regions from "./Regions.svelte";
  import Strategy from "./Strategy.svelte";
  import Theorem from "./Theorem.svelte";
  import Variations from "./Variations.svelte";

  const { results }: { results: Results } = $props();
  const { lab, address, panels } = getApp();
  const id = $props.id();
  const live = $derived(address.reading.live);
  const scene = new Answer<PromptScene>(
    () =>
      `${address.reading.world_key} ${live.prompt_count} ${live.prompts_per_class} ${live.predictor}`,
    () => lab.promptScene(address.reading.link),
  );
  const regions = $derived(
    live.predictor === "trained"
      ? results.trial.value?.regions
      : (scene.value?.regions ?? scene.value?.indirect_regions),
  );
  /** Otherwise the decision regions would repeat the panel of images. */
  const hasOwnRegions = $derived(
    live.predictor !== "indirect" || (scene.value?.pretraining.length ?? 0) > 0,
  );
</script>

<section class="stack">
  <h2 class="visually-hidden">Theorem 1, live</h2>
  <Strategy error={results.exact.value?.mse} />
  <div class="panels">
    <div class={{ wide: live.classes > 4 }}><PromptPlane {scene} /></div>
    <div
      class={{ wide: live.classes > 4 }}
      {@attach !hasOwnRegions && panels.mark("Decision regions")}
    >
      <Regions
        title="Images"
        {scene}
        predictor="indirect"
        regions={scene.value?.indirect_regions}
      />
    </div>
    <div class="wide"><Theorem exact={results.exact} /></div>
    <div class="wide"><ErrorMap /></div>
  </div>
  <Findings findings={THEOREM_1_FINDINGS} />
</section>

<section class="stack part" aria-labelledby={id}>
  <h2 {id}>From prompts to predicted classes</h2>
  <Variations />
  <div class="panels">
    <div class={["wide double", { triple: !hasOwnRegions }]}><Accuracies {results} /></div>
    {#if hasOwnRegions}
      <div class={{ wide: live.classes > 4 }}>
        <Regions title="Decision regions" {scene} predictor={live.predictor} {regions} showsShift />
      </div>
    {/if}
    <div class={{ wide: live.classes > 4 }}>
      <ConfusionMatrix {results} names={CLASSES} />
    </div>
  </div>
  <Findings findings={PREDICTOR_FINDINGS} />
  <Conditions exact={results.exact} />
</section>

<style>
  @media (width >= 62rem) {
    .panels > .triple {
      grid-column: span 3;
    }
  }
</style>
