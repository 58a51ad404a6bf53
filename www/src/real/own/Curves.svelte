<!-- @component Accuracy against prompts per class: the paper's Figures 3 and 4, for the user's model. -->
<script lang="ts">
  import type { Report } from "zeroshot-lab/embeddings";
  import type { PlainLine } from "../../figure/chart.js";
  import ResultChart from "../../figure/ResultChart.svelte";
  import Choice from "../../shell/Choice.svelte";
  import { getApp } from "../../state/app.js";
  import { counted } from "../../words.js";
  import { promptsChart } from "../prompts-chart.js";
  import { probeKey, setKey } from "./looks.js";

  const { report }: { report: Report } = $props();
  const { theme } = getApp();
  const MEASURES = { top1: "Top-1", top5: "Top-5" };

  let chosen = $state<keyof typeof MEASURES>("top1");
  const hasTop5 = $derived(report.sets[0]?.top5 !== undefined);
  const measure = $derived(hasTop5 ? chosen : "top1");
  const probe = $derived(report.probe?.[measure]);
  const lines = $derived(
    report.sets.map(({ name, curve }, at): PlainLine => ({
      look: setKey(theme.palette, at, name),
      values: (curve?.points ?? []).map((point) => {
        const { mean, sd } = point[measure] ?? point.top1;
        return { x: point.prompts, value: mean, spread: sd };
      }),
    })),
  );
  const wholeSets = $derived(
    lines
      .filter((_, at) => report.sets[at]?.kind === "templates")
      .map(({ look: { label, colour }, values }): PlainLine => ({
        look: { label: `${label}, all templates`, colour, dash: "2 3" },
        values: values.slice(-1).map(({ value }) => ({ x: null, value })),
      })),
  );
  const named = $derived(
    probe === undefined
      ? lines
      : [...lines, { look: probeKey(theme.palette), values: [{ x: null, value: probe }] }],
  );
  const images = $derived(report.sets[0]?.curve?.images ?? 0);
  const method = $derived(
    `Each point is the mean of ${report.settings.draws} random draws of prompts, and the band is ± one standard deviation. They were tested on ${images < report.understood.images ? "a sample of" : "all"} ${counted(images, "image")}.${wholeSets.length > 0 ? " A dotted line marks the accuracy with all of a set’s templates." : ""}`,
  );
</script>

<ResultChart
  chart={promptsChart(`${MEASURES[measure]} accuracy against prompts per class`, "estimated", [
    ...wholeSets,
    ...named,
  ])}
  name="your-curves"
  canEmbed={false}
  details={[`Prompt sets: ${report.sets.map(({ name }) => name).join("; ")}.`, method]}
  keys={named.map(({ look }) => look)}
  table={() => [
    ["set", "prompts", "top1", "top1_sd", ...(hasTop5 ? ["top5", "top5_sd"] : [])],
    ...report.sets.flatMap(({ name, curve }) =>
      (curve?.points ?? []).map(({ prompts, top1, top5 }) => [
        name,
        prompts,
        top1.mean,
        top1.sd,
        ...(top5 ? [top5.mean, top5.sd] : []),
      ]),
    ),
    ...(report.probe
      ? [
          [
            "linear probe",
            null,
            report.probe.top1,
            null,
            ...(hasTop5 ? [report.probe.top5 ?? null, null] : []),
          ],
        ]
      : []),
  ]}
>
  {#snippet notes()}
    <div class="foot last">
      <p class="note">
        {method}
      </p>
      {#if hasTop5}
        <span>
          <Choice
            label="Measure"
            options={MEASURES}
            value={measure}
            onchoose={(value) => (chosen = value)}
          />
        </span>
      {/if}
    </div>
  {/snippet}
</ResultChart>

<style>
  .foot {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.8rem;
  }

  span {
    flex: none;
  }
</style>
