<!-- @component The paper's equation 12: the total error, estimation error, and what no data removes. -->
<script lang="ts">
  import type { Estimation } from "zeroshot-lab";
  import Bars, { type Bar } from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import { barTable } from "../draw/tables.js";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { estimate } from "../words.js";

  const { estimation, details }: { estimation: Answer<Estimation | undefined>; details: string[] } =
    $props();
  const { address } = getApp();
  const found = $derived(estimation.value);
  /** One sample's errors that are within this factor of each other cannot be ranked. */
  const CLEAR_FACTOR = 2;

  /** Where prompts differ from pre-training's captions, only the conditional mean aims at the indirect predictor. */
  const aimsElsewhere = $derived(
    (found?.caption_mismatch ?? 0) > 0 && address.reading.live.learner !== "conditional_mean",
  );
  const conclusion = $derived.by(() => {
    if (!found) return "";
    const [learning, limit] = [found.errors.estimation_error, found.remaining.value];
    if (limit > CLEAR_FACTOR * learning)
      return "Most of the error would remain with unlimited data.";
    if (!(learning > CLEAR_FACTOR * limit))
      return "The two parts of the error are of similar size.";
    return aimsElsewhere
      ? "Most of the error comes from learning. More data may not remove it, because the prompts are unlike the pre-training captions."
      : "Most of the error comes from having too little data.";
  });
  const bars: Bar[] = $derived([
    { name: "total", label: "The total error", value: found?.errors.mse, look: "main" },
    {
      name: "estimation_error",
      label: aimsElsewhere ? "From learning" : "From too little data",
      value: found?.errors.estimation_error,
    },
    {
      name: "remaining",
      label: "Remains even with unlimited data",
      value: found?.remaining.value,
      text: estimate(found?.remaining),
    },
  ]);
</script>

<Card
  title="Where the error comes from"
  name="equation-12"
  isLive
  {details}
  keys={[]}
  table={() => barTable(bars)}
>
  <Bars {bars} isStale={estimation.isStale} />
  {#snippet notes()}
    <p class="lesson">{conclusion}</p>
    <p class="note last">
      Each number is a mean squared difference between probabilities. A bar’s length is the square
      root of its number. By the paper’s equation 12, the first bar is never longer than the other
      two together.
    </p>
  {/snippet}
</Card>
