<!-- @component One panel of a published figure: three models, each against its own templates. -->
<script lang="ts">
  import { MARKS, bandKey } from "../../draw/keys.js";
  import type { PlainLine } from "../../figure/chart.js";
  import ResultChart from "../../figure/ResultChart.svelte";
  import { summary } from "../../figure/words.js";
  import { getApp } from "../../state/app.js";
  import { promptsChart } from "../prompts-chart.js";
  import { MODELS, type Panel, type Top, accuracies } from "./figures.js";

  const { panel, top }: { panel: Panel; top: Top } = $props();
  const { theme } = getApp();
  const LOOKS = {
    RN50: ["barlow", MARKS.circle],
    "ViT-B-32": ["spectral", MARKS.square],
    "nllb-clip-base": ["indirect", MARKS.triangle],
  } as const;

  const models = $derived(
    MODELS.map((label): [PlainLine, PlainLine] => {
      const [[hue, mark], [curve, level]] = [LOOKS[label], accuracies(panel, label, top)];
      const colour = theme.palette[hue];
      return [
        { look: { label, colour, dash: "none", mark }, values: curve },
        { look: { label: `${label}, templates`, colour, dash: "5 4", mark }, values: level },
      ];
    }),
  );
  const chart = $derived(promptsChart(panel.title, "published", models.flat()));
  const keys = $derived([
    ...models.map(([{ look }]) => look),
    { label: "templates", colour: theme.palette.muted, dash: "5 4" },
    bandKey("± sd over seeds", theme.palette),
  ]);
</script>

<ResultChart
  {chart}
  name={panel.name}
  summary={() => `Published top-${top} accuracy. ${summary(chart)}`}
  {keys}
  table={() => panel.table}
>
  {#snippet notes()}
    <p class="note last" data-export="text">Top-{top}, as published by Mehta and Harchaoui.</p>
  {/snippet}
</ResultChart>
