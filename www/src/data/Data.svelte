<!-- @component The third screen: how much data it needs. -->
<script lang="ts">
  import type { Estimation } from "zeroshot-lab";
  import { predictorKey } from "../draw/keys.js";
  import Surface from "../draw/Surface.svelte";
  import Figure from "../figure/Figure.svelte";
  import Findings, { type Finding } from "../shell/Findings.svelte";
  import Explained from "../shell/Explained.svelte";
  import Worlds from "../shell/Worlds.svelte";
  import { approximatedInDrags } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { CLASSES, short } from "../words.js";
  import Controls from "./Controls.svelte";
  import Learners from "./Learners.svelte";
  import Parts from "./Parts.svelte";
  import { Remedies } from "./remedies.svelte.js";
  import Shift from "./Shift.svelte";
  import WhatHelps from "./WhatHelps.svelte";

  const { lab, address, theme } = getApp();
  const FINDINGS: Finding[] = [
    {
      claim: "With few pairs, more pairs help most.",
      reason: "The learned predictor is still rough, so most of its error is estimation error.",
      changes: {
        theta: 0.95,
        pairs: 60,
        prompt_count: 4000,
        prompts: "unbiased",
        learner: "conditional_mean",
      },
    },
    {
      claim: "With many pairs, only better captions help.",
      reason:
        "The model has nearly reached the indirect predictor, so only that predictor’s own error is left.",
      changes: {
        theta: 0.4,
        pairs: 8000,
        prompt_count: 4000,
        prompts: "unbiased",
        learner: "conditional_mean",
      },
    },
    {
      claim: "CLIP learns the indirect predictor.",
      reason:
        "Its probabilities end up far closer to the indirect predictor’s than to the direct predictor’s.",
      changes: { pairs: 8000, prompt_count: 4000, prompts: "unbiased", learner: "clip" },
    },
  ];

  const live = $derived(address.reading.live);
  const remedies = new Remedies(lab, address);
  const estimation = approximatedInDrags<Estimation | undefined>(
    address,
    () => `${address.reading.cell_key} ${live.learner} ${remedies.isWaiting}`,
    async (late) => (remedies.isWaiting ? undefined : lab.estimation(address.reading.link, late)),
    () => (remedies.isWaiting ? undefined : () => lab.roughEstimation(address.reading.link)),
  );
  const found = $derived(estimation.value);
  const of = $derived(found?.label ?? CLASSES[1]);
  const exact = $derived(predictorKey("indirect", theme.palette));
  const details = $derived([`learner=${live.learner}`]);
  const shared = $derived({
    canvas: found?.images,
    isStale: estimation.isStale,
    message: remedies.isWaiting
      ? "This is slow to compute. Press “Compute it” to start."
      : estimation.error,
  });
</script>

<Worlds question="How much data does it need?" />
<p class="lead">
  <Explained
    text="A model learns from a limited number of pairs of an image and its caption. Here the exact answer is known, so you can see how much of its error more data would remove."
  />
</p>

<section class="stack">
  <h2 class="visually-hidden">Learning, live</h2>
  <Controls />
  <div class="panels">
    <Surface
      title="Learned"
      {details}
      {...shared}
      values={found?.learned}
      probability={{
        of,
        key: { ...predictorKey(live.learner, theme.palette), label: "learned", dash: "none" },
      }}
      against={{ values: found?.exact, key: exact }}
    >
      {#snippet notes()}
        <p class="note">
          This is what the model learned from one sample.
          {#if found?.regularization}Its regularisation λ is {short(found.regularization)}.{/if}
          {#if found?.images.kind === "list" && found.learned.some((score) => score < -0.005 || score > 1.005)}
            This method’s scores can fall outside 0–100%.
          {/if}
        </p>
      {/snippet}
    </Surface>
    <Surface title="Exact" {...shared} values={found?.exact} probability={{ of, key: exact }}>
      {#snippet notes()}<p class="note">
          This is the indirect predictor, which the model would reach with unlimited data.
        </p>{/snippet}
    </Surface>
    <div class="wide"><Parts {estimation} {details} /></div>
    <div class="wide"><WhatHelps {remedies} {details} /></div>
  </div>
  {#if !address.isFinite}<Findings findings={FINDINGS} />{/if}
  <div><Learners /><Shift {estimation} {details} /></div>
</section>

<Figure presets={{ "pair-rates": "Against pairs", "prompt-rates": "Against prompts" }} />
