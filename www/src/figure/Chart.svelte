<script lang="ts">
  import Card from "../draw/Card.svelte";
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";
  import { type Chart, keys, table } from "./chart.js";
  import Drawn from "./Drawn.svelte";
  import Remark from "./Remark.svelte";
  import { summary, tally } from "./words.js";

  const { chart }: { chart: Chart } = $props();
  const { address, sweep } = getApp();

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

<Card
  title={chart.title}
  name={chart.name}
  {details}
  canEmbed={sweep.isCheap}
  keys={keys(chart)}
  table={() => table(chart)}
  summary={() => summary(chart)}
>
  <Drawn {chart} />
  {#snippet notes()}<Remark {chart} />{/snippet}
</Card>
