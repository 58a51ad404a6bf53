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
    ["mse_bound", "Upper bound on the error", "bound"],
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
    if (withheld) return `A value is missing, because ${withheld}.`;
    const [error, omitted, bias] = [mse, residual_term, prompt_bias].map(signOf);
    if (!error || !omitted || !bias) return "These estimates are too uncertain for a conclusion.";
    if (omitted === "zero" && bias === "zero")
      return "The captions say all that matters and the prompts are unbiased, so there is no error.";
    if (error === "zero") return "There is no error, although its upper bound is above zero.";
    if (bias === "zero")
      return "The prompts are unbiased, yet an error remains: the captions leave something out.";
    if (omitted === "zero")
      return "The captions say all that matters, yet an error remains: the prompts are biased.";
    if (isBelow(mse, residual_term) && isBelow(mse, prompt_bias))
      return "The error is smaller than either of its two sources, because they do not simply add up.";
    return "Both sources of error are present. Together they set an upper bound on the error.";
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
      The error is the mean squared difference between the indirect and direct probabilities. The
      bars use a square-root scale.
    </p>
  {/snippet}
</Card>
