<!-- @component What the images' own captions show: how much they omit, and the spectrum. -->
<script lang="ts">
  import type { Accuracy, CaptionStudy } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { MARKS } from "../../draw/keys.js";
  import { getApp } from "../../state/app.js";
  import { percent } from "../../words.js";
  import Frame from "./Frame.svelte";
  import Ranked from "./Ranked.svelte";

  const { study, probe }: { study: CaptionStudy; probe: Accuracy } = $props();
  const { theme } = getApp();

  const probes = $derived(
    Object.entries({
      "the image": probe,
      "the caption": study.caption_probe,
      both: study.joint_probe,
    }),
  );
  const omitted = $derived(
    `The image adds ${(100 * study.omitted.value).toFixed(1)} ± ${(100 * study.omitted.standard_error).toFixed(1)} points to the caption.`,
  );
  const terms = $derived(study.spectrum.length);
  const spectrum = $derived(
    `The first correlations on held-out pairs are ${study.spectrum
      .slice(0, 5)
      .map((term) => term.held_out.toFixed(2))
      .join(", ")}.`,
  );
</script>

<h2>What the captions know</h2>
<div class="halves">
  <Card
    title="How much the captions omit"
    keys={[]}
    summary={() => omitted}
    table={() => [
      ["probe_from", "top1", "standard_error"],
      ...probes.map(([from, { top1, standard_error }]) => [from, top1, standard_error]),
    ]}
  >
    <Ranked
      items={probes.map(([from, { top1 }]) => ({
        label: `probe from ${from}`,
        value: top1,
        text: percent(top1, 1),
      }))}
      colour={theme.palette.muted}
      full={1}
    />
    {#snippet notes()}
      <p><b class="number">{omitted}</b></p>
      <p>
        Zero-shot prediction works when a caption says all that its image knows of the label. Then a
        probe that sees both would do no better than one that sees the caption alone.
      </p>
      <p class="note last">
        This is a proxy for residual dependence, not an estimate of it: the probes are linear, and
        see only embeddings. Above, “held-out captions” are unbiased prompts: each half’s captions
        classify the other half’s images.
      </p>
    {/snippet}
  </Card>
  <Card
    title="The spectrum of images and captions"
    keys={[
      { label: "on held-out pairs", colour: theme.palette.indirect, mark: MARKS.block },
      {
        label: "on the pairs that found them",
        colour: theme.palette.ink,
        mark: MARKS.circle,
        isHollow: true,
      },
    ]}
    summary={() => spectrum}
    table={() => [
      ["term", "held_out", "fitted"],
      ...study.spectrum.map(({ held_out, fitted }, i) => [i + 1, held_out, fitted]),
    ]}
  >
    <Frame
      label={spectrum}
      xName="term"
      xTicks={[...new Set([1, ...[5, 10, 15, 20, 25, 30].filter((tick) => tick < terms), terms])]}
      values={[0, 1, ...study.spectrum.map((term) => term.held_out)]}
      format={(tick) => String(Number(tick.toFixed(2)))}
      height={190}
    >
      {#snippet children(x, y)}
        {#each study.spectrum as { held_out, fitted }, i (i)}
          <path
            d="M{x(i + 1)},{y(0)}V{y(held_out)}"
            stroke={theme.palette.indirect}
            stroke-width={Math.min(14, 0.7 * (x(2) - x(1)))}
          />
          <circle
            cx={x(i + 1)}
            cy={y(fitted)}
            r="2.8"
            fill={theme.palette.card}
            stroke={theme.palette.ink}
            stroke-width="1.3"
          />
        {/each}
      {/snippet}
    </Frame>
    {#snippet notes()}
      <p class="note">
        Canonical correlations, by linear CCA: how well a direction among the images agrees with one
        among the captions. Chance inflates the circles, and not the bars.
      </p>
    {/snippet}
  </Card>
</div>

<style>
  h2 {
    margin-top: 0.9rem;
  }
</style>
