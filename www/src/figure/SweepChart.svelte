<!-- @component One of the sweep's charts, with its remarks. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";
  import Remark from "./Remark.svelte";
  import ResultChart from "./ResultChart.svelte";
  import { type SweepChart, legend, table } from "./sweep-charts.js";
  import { tally } from "./words.js";

  const { chart }: { chart: SweepChart } = $props();
  const { address, sweep, theme } = getApp();

  const details = $derived.by(() => {
    const { result, progress, plan } = sweep;
    const changes = chart.differences.map(({ name, pinned }) => `${name}=${pinned}`);
    const isTrained = chart.lines.some(({ points }) => points[0]?.source === "trained");
    return [
      ...(result || !plan ? [] : [`Unfinished: ${tally(plan, progress)} done.`]),
      ...(isTrained ? [`Means over ${counted(Number(address.reading.texts.seeds), "seed")}.`] : []),
      ...(chart.pinned.length > 0 ? [`The pinned run has ${changes.join(" ")}.`] : []),
    ];
  });
</script>

<ResultChart
  {chart}
  name={chart.name}
  {details}
  canEmbed={sweep.isCheap}
  keys={legend(chart, theme.palette)}
  table={() => table(chart)}
>
  {#snippet notes()}<Remark {chart} />{/snippet}
</ResultChart>
