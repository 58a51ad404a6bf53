<!-- @component The four objectives, trained side by side. -->
<script lang="ts">
  import type { Objective, Standing } from "zeroshot-lab";
  import { OBJECTIVES } from "../draw/keys.js";
  import Steps from "../shell/Steps.svelte";
  import Transport from "../shell/Transport.svelte";
  import { getApp } from "../state/app.js";
  import { Training } from "../state/training.svelte.js";
  import { percent } from "../words.js";
  import Lane from "./Lane.svelte";
  import Logits from "./Logits.svelte";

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
  <h2 {id}>Four objectives, on the same data</h2>
  <div class="card controls sliders">
    <Steps
      label="Coordinates of an embedding"
      name="embedding_dim"
      value={live.embedding_dim}
      steps={[1, 2, 3, 4, 6, 8]}
      onslide={(embedding_dim) => address.slide({ embedding_dim })}
    />
    <Steps
      label="Pairs in a batch"
      name="batch"
      value={live.batch}
      steps={[8, 32, 125, 500, 2000].filter((batch) => batch <= live.pairs)}
      onslide={(batch) => address.slide({ batch })}
    />
    <p class="note wide">
      Each loss is a variance penalty less a covariance: images and captions should vary together,
      but not too much.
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
      <b>CLIP cannot learn with one coordinate.</b> Its embeddings have length 1, so they are all +1 or
      −1, and its loss has no gradient.
    </p>
  {/if}
  {#if aboveIndirect.length > 0}
    <p role="note">
      <b>
        The indirect route’s accuracy is {percent(standing?.indirect_accuracy ?? NaN, 1)}, and
        {new Intl.ListFormat("en").format(aboveIndirect)} did better.
      </b>
      That route weighs each pattern by its strength, and each class by how common it is. An encoder need
      not: Barlow Twins gives every coordinate the same variance, so a weak pattern that carries the label
      counts as much as a strong one.
    </p>
  {/if}
  <div class="panels">
    <div class="wide"><Logits {standing} /></div>
    <div class="card stack reading">
      <h3>Do they learn the same thing?</h3>
      <p>
        <b>The bars under each run</b> are canonical correlations between its image embedding and as
        many leading patterns as it has coordinates. At 1, some mixture of its coordinates is a
        mixture of those patterns. A dotted line marks the untrained encoder, and only the rise
        above it is learned.
        {#if address.isFinite}With few images, some correlations are 1 for any encoder. Those are
          left out, so a narrower embedding can show more.{/if}
      </p>
      <p>
        <b>Some coordinates are not free.</b> CLIP’s embeddings have length 1, which leaves one fewer
        to vary freely, and the spectral loss spends one on the constant term. Their last bar can stay
        low for that reason alone.
      </p>
      <p>
        <b>CLIP has a target of its own.</b> Its best logit is log R, up to a constant, where R says how
        much likelier an image and a caption are together than apart. With too few coordinates it can
        only come near.
      </p>
      <p class="note">
        The two parts of each loss are taken on one fixed batch. CLIP’s leave out log n, and its
        penalty is the rest of its loss: that is a variance only while the logits vary little.
      </p>
    </div>
  </div>
</section>

<style>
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
