<!-- @component One of the sweep's charts, with its remarks. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";
  import Remark from "./Remark.svelte";
  import ResultChart from "./ResultChart.svelte";
  import { type SweepChart, legend, table } from "./sweep-charts.js";
  import { tally } from "./words.js";

  const { chart }: { chart: SweepChart } = $props();
  const { panels, sweep, theme } = getApp();

  const details = $derived.by(() => {
    const { result, progress, plan } = sweep;
    const changes = chart.differences.map(({ name, pinned }) => `${name}=${pinned}`);
    const points = chart.lines.flatMap(({ points }) => points);
    const counts = points.filter(({ source }) => source === "trained").map(({ count }) => count);
    const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
    const seeds = `${fewest < most ? `${fewest} to ` : ""}${counted(most, "seed")}`;
    return [
      ...(result || !plan ? [] : [`Unfinished: ${tally(plan, progress)} done.`]),
      ...(counts.length > 0 ? [`Means over ${seeds}.`] : []),
      ...(chart.pinned.length > 0 ? [`The pinned run has ${changes.join(" ")}.`] : []),
    ];
  });

  /** A link to a chart that was merged into this one still finds it. */
  function markAliases(element: HTMLElement): () => void {
    const unmarks = chart.aliases.map((name) => panels.mark(chart.title, name)(element));
    return () => unmarks.forEach((unmark) => unmark?.());
  }
</script>

<div class="stack" {@attach markAliases}>
  <ResultChart
    {chart}
    name={chart.name}
    {details}
    isStale={sweep.isStale}
    canEmbed={sweep.isCheap}
    keys={legend(chart, theme.palette)}
    legendOf={(changed) => legend({ ...chart, ...changed }, theme.palette)}
    table={() => table(chart)}
  >
    {#snippet notes()}<Remark {chart} />{/snippet}
  </ResultChart>
</div>
