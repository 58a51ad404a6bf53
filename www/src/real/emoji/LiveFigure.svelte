<!-- @component The experiment of the paper's Figure 3, on the model that was trained here. -->
<script lang="ts">
  import type { EmojiRow, EmojiSeries } from "zeroshot-lab";
  import Card from "../../draw/Card.svelte";
  import type { Table } from "../../draw/download.js";
  import { MARKS } from "../../draw/keys.js";
  import Drawn from "../../figure/Drawn.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, percent } from "../../words.js";
  import { type Curve, chartOf } from "../curves.js";
  import type { Session } from "./session.svelte.js";

  const { session }: { session: Session } = $props();
  const { theme } = getApp();
  const TITLE = "Figure 3, trained here";

  const looks = $derived.by((): Record<EmojiSeries, Curve["look"]> => {
    const { clip, spectral, indirect, ink, muted } = theme.palette;
    return {
      real_captions: {
        label: "real captions",
        colour: clip,
        dash: "none",
        symbol: "circle",
        mark: MARKS.circle,
      },
      templates: {
        label: "templates",
        colour: spectral,
        dash: "none",
        symbol: "square",
        mark: MARKS.square,
      },
      typed: { label: "your prompts", colour: indirect, dash: "6 3" },
      supervised: { label: "supervised", colour: ink, dash: "none" },
      majority: { label: "largest class", colour: muted, dash: "1.5 3" },
    };
  });
  const rows = $derived.by((): EmojiRow[] => {
    const [figure, value] = [session.figure.value, session.sorting.value?.accuracy];
    if (!figure || value === undefined) return figure ?? [];
    return [...figure, { series: "typed", prompts_per_class: null, value, spread: null }];
  });
  const of = (name: string): EmojiRow[] => rows.filter(({ series }) => series === name);
  const curves = $derived(
    Object.entries(looks).map(([name, look]): Curve => ({
      look,
      accuracies: of(name).map(({ prompts_per_class: prompts, value, spread }) => ({
        prompts,
        value,
        spread,
      })),
    })),
  );
  const band = $derived({
    label: "± sd over draws",
    colour: theme.palette.muted,
    mark: MARKS.band,
    opacity: 0.25,
  });

  const table = (): Table => [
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
    return `Top-1 accuracy is ${said(captions[0], "real caption")} a class, ${said(captions.at(-1), "real caption")}, ${said(templates.at(-1), "template")} and ${said(of("supervised")[0], "labels")}.`;
  }
</script>

<Card title={TITLE} name="figure-3" keys={[...Object.values(looks), band]} {table} {summary}>
  <div class={{ stale: session.trained.isStale || session.figure.isStale }}>
    {#if rows.length > 0}<Drawn chart={chartOf(TITLE, curves, "estimated", theme.palette)} />{/if}
  </div>
  {#snippet notes()}
    {#if session.figure.error}<p class="problem" role="alert">{session.figure.error}</p>{/if}
    {#if rows.length > 0}<p class="note last" data-testid="figure-3">{summary()}</p>{/if}
  {/snippet}
</Card>

<style>
  div {
    min-height: 270px;
  }
</style>
