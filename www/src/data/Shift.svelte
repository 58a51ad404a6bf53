<!-- @component Estimation error under both laws of images, beside the bounds of Lemma 14. -->
<script lang="ts">
  import type { Estimation } from "zeroshot-lab";
  import Bars, { type Bar } from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import { barTable } from "../draw/tables.js";
  import ImageShift from "../prompts/ImageShift.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { short } from "../words.js";

  const { estimation, details }: { estimation: Answer<Estimation | undefined>; details: string[] } =
    $props();
  const { address } = getApp();
  const id = $props.id();
  const errors = $derived(estimation.value?.errors);
  const bars: Bar[] = $derived([
    {
      name: "tested_error",
      label: "On the tested images",
      value: errors?.estimation_error,
      look: "main",
    },
    {
      name: "pretraining_error",
      label: "On pre-training’s images",
      value: errors?.pretraining_error,
    },
    {
      name: "shift_bound",
      label: "Bound by total variation",
      value: errors?.shift_bound,
      look: "bound",
    },
    {
      name: "ratio_bound",
      label: "Bound by density ratio",
      value: errors?.ratio_bound,
      text: errors?.ratio_withheld && "not given",
      look: "bound",
    },
  ]);
</script>

<section class="stack part" aria-labelledby={id}>
  <h2 {id}>What if it was pre-trained on other images?</h2>
  <div class="halves">
    <div class="card stack">
      <p>
        The theorems bound the error on the images that the model learned from. Lemma 14 extends
        that bound to the tested images in two ways. One adds the largest error times the total
        variation between the two distributions. The other multiplies by the largest ratio of their
        densities.
      </p>
      {#if address.isFinite}
        <p class="note">
          To shift a finite world, give it other shares of images in its editor, under Prompts.
        </p>
      {:else}
        <ImageShift />
      {/if}
    </div>
    <Card
      title="Estimation error and Lemma 14"
      isLive
      {details}
      keys={[]}
      table={() => barTable(bars)}
    >
      <Bars {bars} isStale={estimation.isStale} />
      {#snippet notes()}
        <p class="note">
          {#if estimation.value}The total variation is {short(
              estimation.value.total_variation,
            )}.{/if}
          {#if errors?.ratio_withheld}The ratio is not given, as {errors.ratio_withheld}.{/if}
          {#if errors?.ratio_bound === Infinity}{address.isFinite
              ? "The ratio is unbounded, as pre-training never sees some tested image."
              : "The ratio is unbounded, unless pre-training is also broader."}{/if}
          {#if !address.isFinite}The largest error is that among the test images of both laws.{/if}
        </p>
      {/snippet}
    </Card>
  </div>
</section>
