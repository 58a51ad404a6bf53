<!-- @component The accuracy of the direct predictor, the indirect one and a learned model, as three bars. -->
<script lang="ts">
  import type { Population } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";
  import ShareBar from "./ShareBar.svelte";

  interface Props {
    exact: Pick<Population, "direct_accuracy" | "indirect_accuracy"> | undefined;
    model: { name: string; meaning: string; colour: string; accuracy: number | undefined };
    isStale: boolean;
  }

  const { exact, model, isStale }: Props = $props();
  const { address, theme } = getApp();
  const { top_k } = $derived(address.reading.live);
  const bars = $derived([
    {
      id: "direct",
      name: "Direct predictor",
      meaning: "It learns from unlimited labelled pictures. No model can beat it.",
      colour: theme.palette.ink,
      accuracy: exact?.direct_accuracy.value,
    },
    {
      id: "indirect",
      name: "Indirect predictor",
      meaning: "It has no labels, but unlimited captions and prompts.",
      colour: theme.palette.indirect,
      accuracy: exact?.indirect_accuracy.value,
    },
    { id: "model", ...model },
  ]);
  const text = (accuracy: number | undefined): string =>
    accuracy === undefined ? "…" : Number.isNaN(accuracy) ? "diverged" : percent(accuracy, 1);
</script>

<Card
  title="{top_k > 1 ? `Top-${top_k} accuracy` : 'Accuracy'} on new pictures"
  name="accuracy-on-new-pictures"
  isLive
  keys={[]}
  table={() => [["predictor", "accuracy"], ...bars.map((bar) => [bar.name, bar.accuracy ?? null])]}
>
  <div class={["bars", { stale: isStale }]}>
    {#each bars as { id, name, meaning, colour, accuracy } (id)}
      <div>
        <p class="top" style:color={colour}>
          <b data-export="text">{name}</b>
          <b class="number" data-export="text" data-testid="{id}_accuracy">{text(accuracy)}</b>
        </p>
        <ShareBar share={accuracy} {colour} />
        <p class="note">{meaning}</p>
      </div>
    {/each}
  </div>
</Card>

<style>
  .bars {
    display: grid;
    gap: 0.9rem;
  }

  .bars > div {
    display: grid;
    gap: 0.2rem;
  }

  .top {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.5rem;
  }

  .number {
    font-size: 1.5rem;
    line-height: 1.1;
  }
</style>
