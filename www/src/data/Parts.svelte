<!-- @component The paper's equation 12: the total error, estimation error, and what no data removes. -->
<script lang="ts">
  import type { Estimation } from "zeroshot-lab";
  import Bars, { type Bar } from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import { barTable } from "../draw/tables.js";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { estimate, short } from "../words.js";

  const { estimation }: { estimation: Answer<Estimation | undefined> } = $props();
  const { address } = getApp();
  const found = $derived(estimation.value);
  const bars: Bar[] = $derived([
    { name: "total", label: "The total error", value: found?.errors.mse, look: "main" },
    { name: "estimation_error", label: "From finite data", value: found?.errors.estimation_error },
    {
      name: "remaining",
      label: "With unlimited data",
      value: found?.remaining.value,
      text: estimate(found?.remaining),
    },
  ]);
</script>

<Card title="Equation 12" isLive keys={[]} table={() => barTable(bars)}>
  <Bars {bars} isStale={estimation.isStale} />
  {#snippet notes()}
    {#if found && found.caption_mismatch > 0 && address.reading.live.learner !== "conditional_mean"}
      <p class="lesson">
        The prompts’ captions differ from pre-training’s (mismatch {short(found.caption_mismatch)}),
        so this learner aims beside the indirect route. No data removes that part of its second bar.
      </p>
    {:else if found}
      <p class="lesson">
        {found.errors.estimation_error > found.remaining.value
          ? "Finite data costs more here than the indirect route itself."
          : "The indirect route itself costs more here than finite data."}
      </p>
    {/if}
    <p class="note last">
      Learned against direct, learned against indirect, and indirect against direct. Lengths are
      square roots, so the first is at most the sum of the others.
      {#if !address.isFinite}The first two are means over test images.{/if}
    </p>
  {/snippet}
</Card>
