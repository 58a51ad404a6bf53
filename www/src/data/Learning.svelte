<!-- @component One learner on one sample, live, and its error against the size of the sample. -->
<script lang="ts">
  import type { Estimation } from "zeroshot-lab";
  import { predictorKey } from "../draw/keys.js";
  import Surface from "../draw/Surface.svelte";
  import Figure from "../figure/Figure.svelte";
  import Mentions from "../scenes/Mentions.svelte";
  import Findings from "../shell/Findings.svelte";
  import Explained from "../shell/Explained.svelte";
  import Fold from "../shell/Fold.svelte";
  import { approximatedInDrags } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { CLASSES, short } from "../words.js";
  import Controls from "./Controls.svelte";
  import { FINDINGS } from "./findings.js";
  import Learners from "./Learners.svelte";
  import Parts from "./Parts.svelte";
  import { Remedies } from "./remedies.svelte.js";
  import Scenes from "./Scenes.svelte";
  import Shift from "./Shift.svelte";
  import WhatHelps from "./WhatHelps.svelte";

  const { lab, address, theme } = getApp();
  const { live, abilities } = $derived(address.reading);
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

<p class="lead">
  <Explained
    text="A model learns from pairs of an image and its caption. Give it more pairs, and see how close it gets to the best that captions allow."
  />
</p>

<section class="stack">
  <h2 class="visually-hidden">Learning, live</h2>
  <Controls />
  {#if abilities.has_scenes}
    <Scenes
      {estimation}
      {details}
      onstart={remedies.isWaiting ? () => remedies.start() : undefined}
    />
    <div>
      <Fold title="What would help most?" hint="More pairs, more prompts or better captions">
        <p>
          Accuracy only asks whether the likeliest class is right. The <b>error</b> also asks how sure
          the model is: it is the mean squared difference between the model’s probabilities and the direct
          predictor’s. If captions often leave out the answer, a model stays unsure even when it is always
          right.
        </p>
        <div class="halves"><Parts {estimation} {details} /><WhatHelps {remedies} {details} /></div>
      </Fold>
      <Learners />
      <Mentions />
    </div>
  {:else}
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
    <div><Learners /><Shift {estimation} {details} /></div>{/if}
</section>

<Figure
  presets={abilities.has_scenes
    ? undefined
    : { "pair-rates": "Against pairs", "prompt-rates": "Against prompts" }}
/>
