<!-- @component Accuracy against the share of images that are answered, with a slider that picks a threshold. -->
<script lang="ts">
  import type { SetScores } from "zeroshot-lab/embeddings";
  import { chartOf } from "../../figure/chart.js";
  import ResultChart from "../../figure/ResultChart.svelte";
  import { KINDS } from "../../figure/series.js";
  import { percent, short } from "../../words.js";

  const { set, colour }: { set: SetScores; colour: string } = $props();
  const title = "Accuracy if the least certain images are left unanswered";

  let wanted = $state(50);
  const point = $derived(set.abstention.find(({ share }) => 100 * share >= wanted - 1e-6));
  const finding = $derived(
    point
      ? `Answering ${percent(point.share)} of the images gives an accuracy of ${percent(point.top1, 1)}. For that, answer only if the best class’s score leads the second by at least ${short(point.margin)}.`
      : "",
  );
  const chart = $derived(
    chartOf(
      {
        title,
        kind: KINDS.accuracy,
        along: "images answered (%)",
        isLogX: false,
        source: "estimated",
      },
      [
        {
          look: { label: "accuracy on the answered images", colour, dash: "none" },
          values: set.abstention.map(({ share, top1, standard_error }) => ({
            x: 100 * share,
            value: top1,
            spread: standard_error,
          })),
        },
      ],
    ),
  );
</script>

<ResultChart
  {chart}
  name="abstention"
  keys={[]}
  canEmbed={false}
  details={[`Prompt set: ${set.name}.`, finding]}
  table={() => [
    ["answered", "least_margin", "top1", "standard_error"],
    ...set.abstention.map((own) => [own.share, own.margin, own.top1, own.standard_error]),
  ]}
>
  {#snippet notes()}
    <label class="row">
      Share of images to answer
      <input
        type="range"
        min="5"
        max="100"
        step="5"
        aria-valuetext="{wanted}%"
        bind:value={wanted}
      />
    </label>
    <p class="lesson number" aria-live="polite">{finding}</p>
    <p class="note last">The band is ± one standard error.</p>
  {/snippet}
</ResultChart>

<style>
  input {
    flex: 1 1 8rem;
    min-height: 1.5rem;
  }
</style>
