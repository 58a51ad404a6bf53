<!-- @component A predictor's decision regions, with the direct predictor's borders for comparison. -->
<script lang="ts">
  import type { Field, PromptScene, Shown } from "zeroshot-lab";
  import Borders from "../draw/Borders.svelte";
  import Card from "../draw/Card.svelte";
  import Dots from "../draw/Dots.svelte";
  import { MARKS, classKeys, predictorKey } from "../draw/keys.js";
  import { tint } from "../draw/palette.js";
  import { shapes } from "../draw/plane.js";
  import Square from "../draw/Square.svelte";
  import { dotRows, fieldRows, planeTable } from "../draw/tables.js";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { predictorDetails } from "./details.js";

  interface Props {
    title: string;
    scene: Answer<PromptScene>;
    predictor: Shown;
    regions: Field[] | null | undefined;
    /** Whether to draw the pre-training images too, where they differ. */
    showsShift?: boolean;
  }

  const { title, scene: answer, predictor, regions, showsShift = false }: Props = $props();
  const { address, theme } = getApp();
  const live = $derived(address.reading.live);
  const scene = $derived(answer.value);
  const extent = $derived(scene?.images.extent ?? 1);
  const direct = $derived(predictorKey("direct", theme.palette));
  const own = $derived(
    predictorKey(predictor === "trained" ? live.objective : predictor, theme.palette),
  );
  const shifted = $derived((showsShift && scene?.pretraining) || []);
  const shiftKey = $derived({
    label: "pre-training",
    colour: theme.palette.muted,
    mark: MARKS.circle,
    isHollow: true,
  });
</script>

<Card
  {title}
  isLive
  details={predictorDetails({ ...live, predictor })}
  keys={[
    ...classKeys(theme.palette, live.classes),
    own,
    direct,
    ...(shifted.length > 0 ? [shiftKey] : []),
  ]}
  table={() =>
    planeTable(
      dotRows("image", scene?.images.dots),
      dotRows("pretraining_image", shifted),
      ...(scene?.direct_regions ?? []).map((field, k) =>
        fieldRows(`direct_margin_${k}`, field, extent),
      ),
      ...(regions ?? []).map((field, k) => fieldRows(`${predictor}_margin_${k}`, field, extent)),
    )}
>
  <Square
    {extent}
    label="The class that the {own.label} predictor chooses for each image"
    message={answer.error}
  >
    {#snippet children(plane)}
      {#each regions ?? [] as region, label (label)}
        <path d={plane.contour(region, 0)} fill={tint(theme.palette, label, 0.12)} />
      {/each}
      {#if scene}
        <path
          d={shapes(
            0,
            shifted.map(({ at }) => plane.pixel(at)),
            2.2,
          )}
          fill="none"
          stroke={theme.palette.muted}
          stroke-opacity="0.6"
        />
        <Dots {plane} dots={scene.images.dots} opacity={0.6} />
        <Borders {plane} regions={scene.direct_regions} key={direct} />
      {/if}
      {#if regions}<Borders {plane} {regions} key={own} />{/if}
    {/snippet}
  </Square>
  {#snippet notes()}
    <p class="note">
      {#if regions === null && live.dim > 2}
        The encoders’ decision regions can be drawn only in worlds of up to 2 dimensions.
      {:else}
        Colour shows the predicted class. The direct predictor’s border is the best possible one.
      {/if}
    </p>
  {/snippet}
</Card>
