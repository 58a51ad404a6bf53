<!-- @component A finite world's two predictors, side by side, for the selected image. -->
<script lang="ts">
  import type { Flow } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import { classColour } from "../draw/palette.js";
  import { getApp } from "../state/app.js";
  import { clipped, percent } from "../words.js";
  import Stages, { type Node, type Ribbon } from "./Stages.svelte";
  import type { Story } from "./stories.js";
  import Sum from "./Sum.svelte";

  interface Props {
    flow: Flow | undefined;
    error: string | undefined;
    story: Story | undefined;
    onchoose: (image: number) => void;
    onhover: (image: number | undefined) => void;
  }

  const { flow, error, story, onchoose, onhover }: Props = $props();
  const { theme } = getApp();
  const MAX_LABELS = 6;

  const [imageNames, labelNames, captionNames] = $derived(flow?.names ?? [[], [], []]);
  const images = $derived(flow?.images ?? []);
  const captions = $derived(flow?.captions ?? []);
  const image = $derived(images.find(({ index }) => index === flow?.pointed_at));
  /** If there are many labels, only those that either route finds likeliest are shown. */
  const labels = $derived.by(() => {
    const most = (k: number): number => Math.max(image?.direct[k] ?? 0, image?.indirect[k] ?? 0);
    return [...labelNames.keys()]
      .sort((a, b) => most(b) - most(a))
      .slice(0, MAX_LABELS)
      .sort((a, b) => a - b);
  });
  const rows = $derived(Math.max(images.length, captions.length, labels.length));

  const imageStage = $derived({
    title: "image",
    nodes: images.map(({ index, share }): Node => ({
      name: imageNames[index] ?? "",
      state: index === image?.index ? "on" : share === 0 ? "off" : undefined,
      onchoose: () => onchoose(index),
      onhover: (isOver) => onhover(isOver ? index : undefined),
    })),
  });
  const captionStage = $derived({
    title: "caption",
    nodes: captions.map(({ index, share }): Node => ({
      name: captionNames[index] ?? "",
      state: share === 0 ? "off" : undefined,
    })),
  });

  function labelStage(route: "direct" | "indirect"): { title: string; nodes: Node[] } {
    const shown = image?.share ? image : undefined;
    const named = shown?.named[route === "direct" ? 0 : 1];
    const node = (label: number): Node => ({
      name: labelNames[label] ?? "",
      label,
      value: shown && percent(shown[route][label] ?? 0),
      state: label === named ? "on" : undefined,
    });
    return { title: "label", nodes: labels.map(node) };
  }

  function toLabels(from: number, weights: number[], isOn: boolean): Ribbon[] {
    return labels.map((label, to) => ({
      from,
      to,
      weight: weights[label] ?? 0,
      colour: classColour(theme.palette, label),
      isOn,
    }));
  }
</script>

<Card
  title="The two predictors"
  name="the-two-routes"
  isLive
  details={image && [`The coloured paths start from “${imageNames[image.index]}”.`]}
  keys={[]}
  table={() => [
    ["image", "label", "direct", "indirect"],
    ...images.flatMap(({ index, share, direct, indirect }) =>
      labelNames.map((label, k) => [
        imageNames[index] ?? "",
        label,
        ...[direct, indirect].map((route) => (share ? (route[k] ?? 0) : null)),
      ]),
    ),
  ]}
>
  <p class="story">
    {#if story}<b>{story.title}</b> {story.text}{/if}
    <span class="note">Choose an image.</span>
    {#if imageNames.length > images.length}
      <select
        aria-label="Image"
        value={flow?.pointed_at}
        onchange={(event) => onchoose(event.currentTarget.selectedIndex)}
      >
        {#each imageNames as name, index (index)}<option value={index}>
            {clipped(name, 40)}
          </option>{/each}
      </select>
    {/if}
  </p>
  {#if flow}
    <div class="routes">
      <div role="group" aria-label="The indirect predictor" style:flex-grow="8">
        <h4 style:color="var(--indirect)"><span data-export="text">Indirect</span></h4>
        <Stages
          {rows}
          stages={[imageStage, captionStage, labelStage("indirect")]}
          ribbons={[
            images.flatMap((each, from) =>
              each.captions.map((weight, to) => ({
                from,
                to,
                weight,
                colour: theme.palette.indirect,
                isOn: each === image,
              })),
            ),
            captions.flatMap(({ votes, terms }, from) =>
              image?.captions[from] ? toLabels(from, terms, true) : toLabels(from, votes, false),
            ),
          ]}
        />
      </div>
      <div role="group" aria-label="The direct predictor" style:flex-grow="5.4">
        <h4><span data-export="text">Direct</span></h4>
        <Stages
          {rows}
          stages={[imageStage, labelStage("direct")]}
          ribbons={[images.flatMap((each, from) => toLabels(from, each.direct, each === image))]}
        />
      </div>
    </div>
  {/if}
  {#snippet notes()}
    {#if error}<p class="problem">{error}</p>{/if}
    {#if flow && image}<Sum {flow} {image} {labels} />{/if}
  {/snippet}
</Card>

<style>
  .story {
    margin-bottom: 0.5rem;
  }

  .routes {
    display: flex;
    flex-wrap: wrap;
    gap: 0.6rem 2.2rem;
  }

  .routes > div {
    flex-basis: 0;
    min-width: min(16rem, 100%);
  }

  h4 {
    margin: 0;
  }

  select {
    max-width: 100%;
  }
</style>
