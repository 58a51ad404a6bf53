<script lang="ts">
  import Card from "../draw/Card.svelte";
  import { type Chart, keys, table } from "./chart.js";
  import Drawn from "./Drawn.svelte";
  import Remark from "./Remark.svelte";
  import { summary } from "./words.js";

  const { chart }: { chart: Chart } = $props();
</script>

<Card
  title={chart.title}
  name={chart.name}
  keys={keys(chart)}
  table={() => table(chart)}
  summary={() => summary(chart)}
>
  <Drawn {chart} />
  {#snippet notes()}<Remark {chart} />{/snippet}
</Card>
