<!-- @component The exact singular values, and kernel CCA's estimates from the pairs. -->
<script lang="ts">
  import type { ModeScene } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import { MARKS } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import Square from "../draw/Square.svelte";
  import { Answer, atRest } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { counted, estimate, short } from "../words.js";

  const { answer, rank }: { answer: Answer<ModeScene | undefined>; rank: number } = $props();
  const { lab, address, theme } = getApp();
  const [LEFT, TOP, BOTTOM] = [30, 14, 24];

  const estimated = new Answer<number[] | undefined>(
    () => `${address.reading.cell_key} ${address.isDamaged || address.isLiveCostly}`,
    async (late) => {
      await atRest(late);
      return address.isDamaged || address.isLiveCostly
        ? undefined
        : lab.kernelCca(address.reading.link, late);
    },
  );
  const values = $derived(answer.value?.values ?? []);
  const estimates = $derived(estimated.value?.slice(0, values.length - 1) ?? []);
</script>

<Card
  title="The spectrum"
  isLive
  keys={[
    { label: "exact", colour: theme.palette.indirect, mark: MARKS.block },
    {
      label: `estimated from ${counted(address.reading.live.pairs, "pair")}`,
      colour: theme.palette.ink,
      mark: MARKS.circle,
      isHollow: true,
    },
  ]}
  table={() => [
    ["term", "exact", "kernel_cca"],
    ...values.map((value, i) => [i, value, estimates[i - 1] ?? null]),
  ]}
>
  <Square
    extent={1}
    label="The strength of each pattern: {values.map(short).join(', ')}"
    message={answer.error}
  >
    {#snippet children({ size })}
      {const slot = $derived((size - LEFT - 6) / Math.max(6, values.length))}
      {const y = $derived((value: number): number => size - BOTTOM - value * (size - TOP - BOTTOM))}
      {#each [0, 0.5, 1] as tick (tick)}
        <path d="M{LEFT},{y(tick)}H{size}" stroke={theme.palette.line} />
        <Label x={LEFT - 5} y={y(tick) + 4} text={String(tick)} anchor="end" />
      {/each}
      <g class={{ stale: answer.isStale }}>
        {#each values as value, i (i)}
          <rect
            x={LEFT + (i + 0.12) * slot}
            y={y(value)}
            width={0.76 * slot}
            height={y(0) - y(value)}
            fill={theme.palette.indirect}
            fill-opacity={i < rank ? 0.9 : 0.25}
          />
          {#if values.length < 9 || i % 5 === 0}<Label
              x={LEFT + (i + 0.5) * slot}
              y={size - 8}
              text={String(i)}
            />{/if}
        {/each}
      </g>
      <g
        class={{ stale: estimated.isStale }}
        fill={theme.palette.card}
        stroke={theme.palette.ink}
        stroke-width="1.4"
        data-testid="kernel_cca"
      >
        {#each estimates as value, i (i)}<circle
            cx={LEFT + (i + 1.5) * slot}
            cy={y(value)}
            r="3.2"
          />{/each}
      </g>
    {/snippet}
  </Square>
  {#snippet notes()}
    {#if estimated.error && !answer.error}<p class="problem">{estimated.error}</p>{/if}
    <p class="note">
      Each bar is a pattern’s strength, σ. Without pattern 0, their squares add up to
      {#if answer.value?.has_rest}
        {short(answer.value.shown_dependence)}. With the weaker patterns too, that sum is the
        dependence between images and captions,
      {:else}
        the dependence between images and captions,
      {/if}
      <b class="number">{estimate(answer.value?.dependence)}</b>. Kernel CCA gives the estimates.
    </p>
  {/snippet}
</Card>
