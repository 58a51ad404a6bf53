<!-- @component The experiment of the paper's Figure 3, on the model that was trained here. -->
<script lang="ts">
  import type { EmojiRow, EmojiSeries } from "zeroshot-lab";
  import type { DataTable } from "../../draw/download.js";
  import { type Key, MARKS, bandKey } from "../../draw/keys.js";
  import ResultChart from "../../figure/ResultChart.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, percent } from "../../words.js";
  import { promptsChart } from "../prompts-chart.js";
  import type { Session } from "./session.svelte.js";

  const { session }: { session: Session } = $props();
  const { theme } = getApp();

  const looks = $derived.by((): Record<EmojiSeries, Key> => {
    const { clip, spectral, indirect, ink, muted } = theme.palette;
    return {
      real_captions: {
        label: "real captions",
        colour: clip,
        dash: "none",
        mark: MARKS.circle,
      },
      templates: {
        label: "templates",
        colour: spectral,
        dash: "none",
        mark: MARKS.square,
      },
      typed: { label: "your prompts", colour: indirect, dash: "6 3" },
      supervised: { label: "supervised", colour: ink, dash: "none" },
      majority: { label: "always the largest class", colour: muted, dash: "1.5 3" },
    };
  });
  const rows = $derived.by((): EmojiRow[] => {
    const [figure, value] = [session.figure.value, session.sorting.value?.accuracy];
    if (!figure || value === undefined) return figure ?? [];
    return [...figure, { series: "typed", prompts_per_class: null, value, spread: null }];
  });
  const of = (name: string): EmojiRow[] => rows.filter(({ series }) => series === name);
  const lines = $derived(
    Object.entries(looks).map(([name, look]) => ({
      look,
      values: of(name).map((row) => ({ ...row, x: row.prompts_per_class })),
    })),
  );

  const table = (): DataTable => [
    ["series", "prompts_per_class", "top1", "sd_over_draws"],
    ...rows.map(({ series, prompts_per_class, value, spread }) => [
      series,
      prompts_per_class,
      value,
      spread,
    ]),
  ];

  function summary(): string {
    const said = (row: EmojiRow | undefined, noun: string): string =>
      `${percent(row?.value ?? NaN, 1)} with ${row?.prompts_per_class ? counted(row.prompts_per_class, noun) : noun}`;
    const [captions, templates] = [of("real_captions"), of("templates")];
    return `Accuracy is ${said(captions[0], "real caption")} as the prompt for each class, ${said(captions.at(-1), "real caption")} and ${said(templates.at(-1), "template")}. A supervised classifier reaches ${said(of("supervised")[0], "labels")}.`;
  }
</script>

<ResultChart
  chart={promptsChart("Figure 3, trained here", "estimated", lines)}
  name="figure-3"
  keys={[...Object.values(looks), bandKey("± 1 standard deviation", theme.palette)]}
  isStale={session.trained.isStale || session.figure.isStale}
  {table}
  {summary}
  details={session.details}
>
  {#snippet notes()}
    {#if session.figure.error}<p class="problem" role="alert">{session.figure.error}</p>{/if}
    {#if rows.length > 0}<p class="note last" data-testid="figure-3">{summary()}</p>{/if}
  {/snippet}
</ResultChart>
