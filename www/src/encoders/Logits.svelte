<!-- @component CLIP's logits against the true log R. -->
<script lang="ts">
  import type { Standing } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import { MARKS } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import { shapes } from "../draw/plane.js";
  import Square from "../draw/Square.svelte";
  import { getApp } from "../state/app.js";
  import { runDetails } from "../state/training.svelte.js";
  import { fixed } from "../words.js";

  const { standing }: { standing: Standing | undefined } = $props();
  const { theme } = getApp();
  const logits = $derived(standing?.logits);
  const points = $derived(logits?.points ?? []);
  /** The ends of both axes: whole numbers that enclose all but the lowest 2% of the true values. */
  const [low, high] = $derived.by(() => {
    const truths = points.map(([truth]) => truth).toSorted((a, b) => a - b);
    return [
      Math.floor((truths[Math.floor(truths.length / 50)] ?? 0) - 0.5),
      Math.ceil((truths.at(-1) ?? 0) + 0.5),
    ] as const;
  });
</script>

<Card
  title="CLIP against the truth"
  isLive
  details={runDetails("CLIP", standing)}
  keys={[
    { label: "an image and a caption", colour: theme.palette.clip, mark: MARKS.circle },
    { label: "equal", colour: theme.palette.ink, dash: "none" },
  ]}
  table={() => [["log_r", "centred_logit"], ...points]}
>
  <Square extent={1} label="CLIP’s scores against log R">
    {#snippet children({ size })}
      {const at = $derived((value: number): number => (size * (value - low)) / (high - low))}
      <path d="M0,{size}L{size},0" stroke={theme.palette.ink} />
      <path
        d={shapes(
          0,
          points.map(([truth, logit]) => [at(truth), size - at(logit)]),
          2.2,
        )}
        fill={theme.palette.clip}
        fill-opacity="0.55"
      />
      <Label x={6} y={14} text="↑ CLIP’s score, centred" anchor="start" />
      <Label x={size - 6} y={size - 7} text="log R, from {low} to {high} →" anchor="end" />
    {/snippet}
  </Square>
  {#snippet notes()}
    <p class="note">
      Each point is a real or a shuffled pair.
      {#if logits?.correlation != null}The correlation between CLIP’s score and log R is <b
          class="number"
          data-testid="logits"
        >
          {fixed(logits.correlation, 2)}
        </b>.{/if}
    </p>
  {/snippet}
</Card>
