<!-- @component The four objectives, trained side by side. -->
<script lang="ts">
  import type { Objective, Standing } from "zeroshot-lab";
  import { OBJECTIVES } from "../draw/keys.js";
  import Transport from "../shell/Transport.svelte";
  import { getApp } from "../state/app.js";
  import { Training } from "../state/training.svelte.js";
  import { percent } from "../words.js";
  import Lane from "./Lane.svelte";
  import Logits from "./Logits.svelte";
  import Size from "./Size.svelte";

  const { lab, address } = getApp();
  const id = $props.id();
  const training = new Training<Standing>(address, {
    fit: () => address.reading.race_key,
    view: () => address.reading.cell_key,
    frame: (step, signal) => lab.race(address.reading.link, step, signal),
  });
  const live = $derived(address.reading.live);
  const standing = $derived(training.snapshot.value);
  const aboveIndirect = $derived(
    standing?.lanes
      .filter((lane) => lane.beats_indirect)
      .map((lane) => OBJECTIVES[lane.objective]) ?? [],
  );
</script>

<section class="stack part" aria-labelledby={id}>
  <h2 {id}>Four training objectives on the same data</h2>
  <div class="card controls sliders">
    <Size
      label="Embedding width"
      name="embedding_dim"
      sizes={[1, 2, 3, 4, 6, 8, ...(address.reading.abilities.has_scenes ? [12] : [])]}
    />
    <Size
      label="Batch size"
      name="batch"
      sizes={[8, 32, 125, 500, 2000].filter((batch) => batch <= live.pairs)}
    />
    <p class="note wide">
      An objective is the loss that training minimises. Each one rewards covariance between an
      image’s embedding and its caption’s, and penalises large variances.
    </p>
    <div class="wide">
      <p class="note number" data-testid="step">
        {#if standing}step {standing.step} of {standing.steps}{/if}
      </p>
      <Transport {training} />
    </div>
  </div>
  {#if training.snapshot.error}<p class="problem" role="alert">{training.snapshot.error}</p>{/if}
  <div class="panels">
    {#each Object.keys(OBJECTIVES) as Objective[] as objective (objective)}
      <Lane {objective} {standing} />
    {/each}
  </div>
  {#if live.embedding_dim === 1}
    <p role="note">
      <b>CLIP cannot learn with an embedding of one number.</b> It scales each embedding to length 1,
      which leaves only +1 or −1, so its loss has no gradient.
    </p>
  {/if}
  {#if aboveIndirect.length > 0}
    <p role="note">
      <b>
        The indirect predictor’s accuracy is {percent(standing?.indirect_accuracy ?? NaN, 1)}, and
        {new Intl.ListFormat("en").format(aboveIndirect)} did better.
      </b>
      This is possible because the indirect predictor weights each pattern by its strength, and each class
      by how common it is, whereas trained encoders can use other weights. For example, Barlow Twins gives
      every coordinate the same variance, so a weak pattern that reveals the label counts as much as a
      strong one.
    </p>
  {/if}
  <div class="panels">
    <div class="wide"><Logits {standing} /></div>
    <div class="card stack reading">
      <h3>Do the four objectives learn the same thing?</h3>
      <p>
        <b>The bars under each run</b> show how well its image embedding matches the strongest
        patterns. Each bar is a canonical correlation: the correlation between a weighted sum of the
        embedding’s coordinates and a weighted sum of those patterns. A value of 1 is a perfect
        match. A dotted line marks the value before training.
        {#if address.isFinite}When there are few images, some correlations are 1 for any encoder.
          Those correlations are not drawn, so a narrower embedding can have more bars.{/if}
      </p>
      <p>
        <b>The last bar can stay low, because two objectives lose one dimension.</b> CLIP scales its embeddings
        to length 1, which removes one degree of freedom. The spectral loss uses one dimension to represent
        a constant.
      </p>
      <p>
        <b>CLIP’s score estimates a known quantity.</b> Let R be how many times more often an image and
        a caption occur together than they would by chance. CLIP’s best possible score is log R plus a
        constant. A narrow embedding can only approximate it.
      </p>
      <p class="note">
        Each loss is split into a reward for covariance and a penalty on variance, and both are
        measured on one fixed batch. CLIP’s penalty is what remains of its loss after the covariance
        term and the logarithm of the batch size are taken out. It is close to a variance only while
        CLIP’s scores vary little.
      </p>
    </div>
  </div>
</section>

<style>
  :global(.fold) section {
    margin-top: 0;
  }

  .reading {
    grid-column: span 3;
    align-content: start;
  }

  @media (width < 62rem) {
    .reading {
      grid-column: auto;
    }
  }

  @media (width < 38rem) {
    .reading,
    .wide {
      grid-column: span 2;
    }
  }
</style>
