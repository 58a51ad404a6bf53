<!-- @component Theorem 1: the error, its bound and the bound's two terms. The terms do not add up to the error, so the bars are not stacked. -->
<script lang="ts">
  import type { Population } from "zeroshot-lab";
  import Bars from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import type { Answer } from "../state/answer.svelte.js";

  import { briefEstimate, isBelow, signOf } from "../words.js";

  const { exact }: { exact: Answer<Population | undefined> } = $props();
  const BARS = [
    ["mse", "The error", "main"],
    ["residual_term", "What captions leave out", undefined],
    ["prompt_bias", "What prompts get wrong", undefined],
    ["mse_bound", "The bound from those two", "bound"],
  ] as const;

  const values = $derived(exact.value);
  const bars = $derived(
    BARS.map(([name, label, look]) => ({
      name,
      label,
      look,
      value: values?.[name].value,
      text: briefEstimate(values?.[name]),
    })),
  );
  /** The axis stays fixed during a drag, unless the bound outgrows it. */
  const ticks = $derived(
    (values?.mse_bound.value ?? 0) > 0.5 ? [0, 0.05, 0.2, 0.5, 1, 2.5] : [0, 0.01, 0.05, 0.2, 0.5],
  );

  /** What the bars show. A value within its noise of zero supports no conclusion. */
  function conclusion({ mse, residual_term, prompt_bias }: Population): string {
    const withheld = mse.withheld ?? residual_term.withheld ?? prompt_bias.withheld;
    if (withheld) return `A value is not given, as ${withheld}.`;
    const [error, omitted, bias] = [mse, residual_term, prompt_bias].map(signOf);
    if (!error || !omitted || !bias) return "These estimates are too uncertain for a conclusion.";
    if (omitted === "zero" && bias === "zero")
      return "Captions say all that matters and prompts are unbiased, so the routes agree.";
    if (error === "zero")
      return "The routes agree although the bound is not zero. The bound is only an upper limit.";
    if (bias === "zero")
      return "The prompts are unbiased, yet an error remains: the captions leave something out.";
    if (omitted === "zero")
      return "The captions say all that matters, yet an error remains: the prompts are biased.";
    if (isBelow(mse, residual_term) && isBelow(mse, prompt_bias))
      return "The error lies under both terms. The bound is only an upper limit.";
    return "Both sources are present. Together they bound the error, but they do not add up to it.";
  }
</script>

<Card
  title="Theorem 1"
  isLive
  keys={[]}
  table={() => [
    ["result", "value", "standard_error"],
    ...(values
      ? BARS.map(([name]) => [name, values[name].value, values[name].standard_error])
      : []),
  ]}
>
  <Bars {bars} {ticks} isStale={exact.isStale} />
  {#snippet notes()}
    {#if exact.error}<p class="problem">{exact.error}</p>{/if}
    <p class="lesson">{values && conclusion(values)}</p>
    <p class="note last">
      The error is the mean squared gap between the routes. The bound’s terms are residual
      dependence ÷ (2 × classes), and prompt bias. The axis has a square-root scale.
    </p>
  {/snippet}
</Card>
