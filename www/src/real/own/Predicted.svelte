<!-- @component What can be said without labels: the predicted classes, the prompts' agreement, and the least certain images. -->
<script lang="ts">
  import type { Predicted } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, percent } from "../../words.js";
  import { type Gallery, type Shown, type Thumbnail, leastCertain, ofClass } from "./galleries.js";
  import ImageList from "./ImageList.svelte";
  import { className } from "./looks.js";
  import Ranked from "./Ranked.svelte";

  interface Props {
    predicted: Predicted;
    shown: Shown;
    thumbnail?: Thumbnail | undefined;
    onopen?: ((image: number) => void) | undefined;
    onshow: (gallery: Gallery) => void;
  }

  const { predicted, shown, thumbnail, onopen, onshow }: Props = $props();
  const { theme } = getApp();
  const items = $derived(
    predicted.counts
      .map((count, own) => ({
        label: className(shown.report, own),
        value: count,
        text: count.toLocaleString("en"),
        open: () => onshow(ofClass(shown, own)),
      }))
      .sort((a, b) => b.value - a.value),
  );
  const agreement = $derived(
    predicted.agreement === undefined
      ? ""
      : `The prompts agree ${percent(predicted.agreement)} of the time: that is how often a single prompt per class predicts the same class as all the prompts together. They can agree and still be wrong.`,
  );
</script>

<div class="halves">
  <Card
    title="Predicted classes"
    keys={[]}
    canEmbed={false}
    details={[agreement]}
    summary={() =>
      `The most common is ${items[0]?.label}, with ${counted(items[0]?.value ?? 0, "image")}.`}
    table={() => [["class", "images"], ...items.map(({ label, value }) => [label, value])]}
  >
    <Ranked {items} colour={theme.palette.indirect} />
    {#snippet notes()}
      {#if agreement}<p>{agreement}</p>{/if}
      <p class="note last">
        The bars count the images that were predicted to be of each class. Select one to see its
        images.
      </p>
    {/snippet}
  </Card>
  <section class="card stack" aria-label="The least certain images">
    <h3>The least certain images</h3>
    <ImageList
      images={leastCertain(shown).parts[0]?.images ?? []}
      {shown}
      first={10}
      {thumbnail}
      {onopen}
    />
    <p class="note">For these images, the best two classes have almost the same score.</p>
  </section>
</div>

<style>
  section {
    align-content: start;
    gap: 0.4rem;
  }
</style>
