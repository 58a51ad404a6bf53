<!-- @component Estimation error under both laws of images, beside the bounds of Lemma 14. -->
<script lang="ts">
  import type { Estimation } from "zeroshot-lab";
  import Bars, { type Bar } from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import { barTable } from "../draw/tables.js";
  import ImageShift from "../prompts/ImageShift.svelte";
  import Fold from "../shell/Fold.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { short } from "../words.js";

  const { estimation, details }: { estimation: Answer<Estimation | undefined>; details: string[] } =
    $props();
  const { address } = getApp();
  const live = $derived(address.reading.live);
  const errors = $derived(estimation.value?.errors);
  const bars: Bar[] = $derived([
    {
      name: "tested_error",
      label: "On the test images",
      value: errors?.estimation_error,
      look: "main",
    },
    {
      name: "pretraining_error",
      label: "On the pre-training images",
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

<Fold
  title="What if the model was pre-trained on other images?"
  hint="The paper’s Lemma 14"
  isNeeded={live.image_shift !== 0 || live.image_broadening !== 0}
>
  <div class="halves">
    <div class="card stack">
      <p>
        The theorems bound the estimation error on images like those that the model learned from.
        Lemma 14 gives two bounds for test images with another distribution. Both start from the
        error on the pre-training images. The first adds a term: the largest error on any image,
        times the total variation distance between the two distributions. The second multiplies by
        the largest ratio of their densities instead.
      </p>
      {#if address.isFinite}
        <p class="note">
          To try this in a finite world, change the shares of its pre-training images in the editor
          on the Prompts screen.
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
          {#if estimation.value}The total variation distance is {short(
              estimation.value.total_variation,
            )}.{/if}
          {#if errors?.ratio_withheld}The second bound is missing, because {errors.ratio_withheld}.{/if}
          {#if errors?.ratio_bound === Infinity}{address.isFinite
              ? "The ratio is infinite, because some test image never occurs in pre-training."
              : "The ratio is infinite unless you also broaden the pre-training images."}{/if}
          {#if !address.isFinite}The largest error is taken over samples from both distributions.{/if}
        </p>
      {/snippet}
    </Card>
  </div>
</Fold>
