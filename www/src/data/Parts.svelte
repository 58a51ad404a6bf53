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

  /** Where prompts differ from pre-training's captions, only the conditional mean aims at the indirect route. */
  const aimsElsewhere = $derived(
    (found?.caption_mismatch ?? 0) > 0 && address.reading.live.learner !== "conditional_mean",
  );
  const conclusion = $derived.by(() => {
    if (!found) return "";
    const [learning, route] = [found.errors.estimation_error, found.remaining.value];
    if (route > CLEAR_FACTOR * learning)
      return "Here the indirect route’s own error is the larger part.";
    if (!(learning > CLEAR_FACTOR * route)) return "Here the two parts are of similar size.";
    return aimsElsewhere
      ? "Here learning is the larger part. The prompts differ from pre-training’s captions, so more data may not remove it."
      : "Here finite data is the larger part.";
  });
  const bars: Bar[] = $derived([
    { name: "total", label: "The total error", value: found?.errors.mse, look: "main" },
    {
      name: "estimation_error",
      label: aimsElsewhere ? "From learning" : "From finite data",
      value: found?.errors.estimation_error,
    },
    {
      name: "remaining",
      label: "From the indirect route",
      value: found?.remaining.value,
      text: estimate(found?.remaining),
    },
  ]);
</script>

<Card title="Equation 12" isLive {details} keys={[]} table={() => barTable(bars)}>
  <Bars {bars} isStale={estimation.isStale} />
  {#snippet notes()}
    <p class="lesson">{conclusion}</p>
    <p class="note last">
      The bars compare learned with direct, learned with indirect, and indirect with direct. Their
      lengths are square roots, so the first is at most the sum of the others.
      {#if !address.isFinite}The first two are means over test images.{/if}
    </p>
  {/snippet}
</Card>
