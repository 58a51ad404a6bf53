<!-- @component The paper's Figures 3 and 4, recomputed beforehand with the default model on the emoji. -->
<script lang="ts">
  import type { DataTable } from "../../draw/download.js";
  import { MARKS, bandKey } from "../../draw/keys.js";
  import type { PlainLine } from "../../figure/chart.js";
  import ResultChart from "../../figure/ResultChart.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, percent } from "../../words.js";
  import { promptsChart } from "../prompts-chart.js";
  import data from "./precomputed/figures.json";

  type Series = "captions" | "descriptions" | "templates";

  const { theme } = getApp();
  const id = $props.id();
  const LOOKS = {
    captions: ["real captions", "clip", MARKS.circle],
    descriptions: ["model-written descriptions", "indirect", MARKS.triangle],
    templates: ["templates", "spectral", MARKS.square],
  } as const;
  const FIGURES = [
    {
      title: "Figure 3: real captions as prompts",
      name: "pretrained-figure-3",
      series: "captions",
      noun: "caption",
      about: "The captions are Unicode’s names and keywords for other emoji of the same class.",
    },
    {
      title: "Figure 4: descriptions as prompts",
      name: "pretrained-figure-4",
      series: "descriptions",
      noun: "description",
      about: "A language model wrote the descriptions.",
    },
  ] as const;

  function lineOf(series: Series): PlainLine {
    const [label, hue, mark] = LOOKS[series];
    return {
      look: { label, colour: theme.palette[hue], dash: "none", mark },
      values: data[series].map(({ prompts, top1 }) => ({
        x: prompts,
        value: top1.mean,
        spread: top1.sd,
      })),
    };
  }

  function tableOf(all: Series[]): DataTable {
    const rows = all.flatMap((series) =>
      data[series].map(({ prompts, top1 }) => [LOOKS[series][0], prompts, top1.mean, top1.sd]),
    );
    return [["series", "prompts_per_class", "top1", "sd_over_draws"], ...rows];
  }

  function said(series: Series, at: number, noun: string): string {
    const point = data[series].at(at);
    return `${percent(point?.top1.mean ?? NaN, 1)} with ${counted(point?.prompts ?? 0, noun)}`;
  }
</script>

<section class="part stack" aria-labelledby={id}>
  <h2 {id}>The paper’s experiments, with this model</h2>
  <p>
    Do more prompts help, and does it matter where they come from? Here the model sorts
    {data.pictures} emoji into {data.classes} of Unicode’s groups, such as “food & drink”.
  </p>
  <div class="halves">
    {#each FIGURES as { title, name, series, noun, about } (name)}
      {const lines = $derived([lineOf(series), lineOf("templates")])}
      {const summary = $derived(
        `Accuracy is ${said(series, 0, noun)} per class, ${said(series, -1, noun)} and ${said("templates", -1, "template")}.`,
      )}
      <ResultChart
        chart={promptsChart(title, "estimated", lines)}
        {name}
        keys={[...lines.map(({ look }) => look), bandKey("± sd over draws", theme.palette)]}
        table={() => tableOf([series, "templates"])}
        summary={() => summary}
      >
        {#snippet notes()}
          <p class="lesson" data-testid={name}>{summary}</p>
          <p class="note last" data-export="text">Precomputed with {data.model}. {about}</p>
        {/snippet}
      </ResultChart>
    {/each}
  </div>
</section>
