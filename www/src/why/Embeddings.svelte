<!-- @component The embeddings of images and prompts, while the encoders train. -->
<script lang="ts">
  import type { Layout, Snapshot } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import EmbeddingPicture from "../draw/EmbeddingPicture.svelte";
  import { OBJECTIVES, MARKS, classKeys } from "../draw/keys.js";

  import Square from "../draw/Square.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { runDetails } from "../state/training.svelte.js";
  import { short } from "../words.js";
  import { dotRows, planeTable } from "../draw/tables.js";

  const { snapshot }: { snapshot: Answer<Snapshot | undefined> } = $props();
  const { address, theme } = getApp();
  const PURPOSE =
    "The model turns images and prompts into vectors, and picks the class whose average prompt best matches the image.";
  const picture = $derived(snapshot.value?.picture);
  const message = $derived(snapshot.error ?? (picture === null ? "Training diverged." : undefined));

  function describe(layout: Layout): string {
    if (layout.kind === "plane") return "The paler points are the prompts.";
    if (layout.kind === "principal") return "The plot shows the first two principal components.";
    const where = layout.apart ? "opposite sides of a circle" : "a circle";
    return `The plot zooms in on ${short(layout.degrees)}° of ${where}.`;
  }
</script>

<Card
  title="Embeddings"
  isLive
  details={[
    ...runDetails(OBJECTIVES[address.reading.live.objective], snapshot.value),
    ...(picture ? [describe(picture.layout)] : []),
  ]}
  summary={() => (picture ? `${PURPOSE} ${describe(picture.layout)}` : "")}
  keys={[
    ...classKeys(theme.palette, address.reading.live.classes),
    { label: "average prompt", colour: theme.palette.muted, dash: "none", mark: MARKS.circle },
  ]}
  table={() =>
    planeTable(
      dotRows("image", picture?.images),
      dotRows("prompt", picture?.prompts),
      dotRows("class_vector", picture?.classes),
    )}
>
  <Square extent={1.06} label="The embeddings of images and prompts" {message}>
    {#snippet children(plane)}
      {#if picture}
        <EmbeddingPicture {plane} {picture} second="prompts" />
        <circle
          cx={plane.x(picture.probe)}
          cy={plane.y(picture.probe)}
          r="7"
          fill={theme.palette.card}
          fill-opacity="0.6"
          stroke={theme.palette.ink}
          stroke-width="2.5"
        />
      {/if}
    {/snippet}
  </Square>
  {#snippet notes()}
    <p class="note">
      {#if picture}
        {PURPOSE}
        {#if picture.layout.kind !== "fan"}{describe(picture.layout)}{/if}
      {:else if picture === null}
        The model’s weights grew too large to compute. Try a smaller <code>learning_rate</code>.
      {/if}
    </p>
  {/snippet}
</Card>
