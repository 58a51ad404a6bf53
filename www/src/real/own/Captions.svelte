<!-- @component What the images' own captions show: how much they omit, and the spectrum. -->
<script lang="ts">
  import type { Accuracy, CaptionStudy } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { MARKS } from "../../draw/keys.js";
  import { type PlainLine, chartOf } from "../../figure/chart.js";
  import ResultChart from "../../figure/ResultChart.svelte";
  import { getApp } from "../../state/app.js";
  import { fixed, percent } from "../../words.js";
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
  const omitted = $derived.by(() => {
    const { value, standard_error } = study.omitted;
    const points = `${fixed(100 * value, 1)} ± ${fixed(100 * standard_error, 1)} points`;
    return value > 2 * standard_error
      ? `The image adds ${points} to the caption.`
      : `These images show no clear gain from adding the image to the caption: ${points}.`;
  });
  const lines: PlainLine[] = $derived([
    {
      look: {
        label: "on held-out pairs",
        colour: theme.palette.indirect,
        mark: MARKS.block,
        isBars: true,
      },
      values: study.spectrum.map(({ held_out }, i) => ({ x: i + 1, value: held_out })),
    },
    {
      look: {
        label: "on the pairs that chose the directions",
        colour: theme.palette.ink,
        mark: MARKS.circle,
        isHollow: true,
      },
      values: study.spectrum.map(({ fitted }, i) => ({ x: i + 1, value: fitted })),
    },
  ]);
  const title = "The spectrum of images and captions";
  const kind = { title, axis: "canonical correlation", scale: "linear" } as const;
</script>

<h2>What the captions reveal</h2>
<div class="halves">
  <Card
    title="How much the captions omit"
    keys={[]}
    canEmbed={false}
    details={["The bars show the top-1 accuracy of linear probes, on held-out images.", omitted]}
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
        Zero-shot prediction works when a caption holds everything that its image reveals about the
        label. A classifier that sees both would then do no better than one that sees only the
        caption.
      </p>
      <p class="note last">
        This is a proxy for residual dependence and not an estimate of it, because the probes are
        linear and see only embeddings. The set “held-out captions” stands for unbiased prompts: the
        images are split in two, and each half is classified with the other half’s captions.
      </p>
    {/snippet}
  </Card>
  <ResultChart
    chart={chartOf({ title, kind, along: "term", isLogX: false, source: "estimated" }, lines)}
    canEmbed={false}
    keys={lines.map(({ look }) => look)}
    table={() => [
      ["term", "held_out", "fitted"],
      ...study.spectrum.map(({ held_out, fitted }, i) => [i + 1, held_out, fitted]),
    ]}
  >
    {#snippet notes()}
      <p class="note">
        Each canonical correlation says how well one direction among the images agrees with one
        among the captions. The circles are too high by chance, because the same pairs chose the
        directions. The bars were measured on other pairs.
      </p>
    {/snippet}
  </ResultChart>
</div>

<style>
  h2 {
    margin-top: 0.9rem;
  }
</style>
