<!-- @component The controls of the run that trains live, and its loss. -->
<script lang="ts">
  import type { Snapshot } from "zeroshot-lab";
  import { OBJECTIVES, STYLES } from "../draw/keys.js";
  import Choice from "../shell/Choice.svelte";
  import Transport from "../shell/Transport.svelte";
  import { getApp } from "../state/app.js";
  import type { Training } from "../state/training.svelte.js";
  import { short } from "../words.js";

  const { training }: { training: Training<Snapshot> } = $props();
  const { address } = getApp();
  /** The two objectives that the paper trains. A link can choose the others. */
  const PAPER_OBJECTIVES: Record<string, string> = {
    clip: OBJECTIVES.clip,
    vicreg: OBJECTIVES.vicreg,
  };
  const live = $derived(address.reading.live);
  const snapshot = $derived(training.snapshot.value);

  /** The loss curve in a unit square. Positive losses get a log scale, because the first are far larger. */
  const curve = $derived.by(() => {
    const losses = snapshot?.losses ?? [];
    const isPositive = losses.every(([, loss]) => loss > 0);
    const heights = losses.map(([, loss]) => (isPositive ? Math.log(loss) : loss));
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const y = (i: number): number => (high - (heights[i] ?? 0)) / (high - low || 1);
    return losses.map(([step], i) => `${step / (snapshot?.steps ?? 1)},${y(i)}`).join(" ");
  });
</script>

<div class="player" role="group" aria-label="Live training">
  <div class="row">
    <Choice
      label="Objective"
      name="objective"
      options={PAPER_OBJECTIVES}
      value={live.objective}
      onchoose={(objective) => address.edit({ objective })}
    />
    <span class="note number" data-testid="step">
      {#if snapshot}step {snapshot.step} of {snapshot.steps}{/if}
    </span>
  </div>
  <div class="loss">
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="The loss, by step">
      <polyline points={curve} stroke="var(--{STYLES[live.objective].colour})" />
    </svg>
    <span class="note number">
      {#if snapshot?.loss == null}untrained
      {:else if Number.isNaN(snapshot.loss)}diverged
      {:else}loss {short(snapshot.loss)}{/if}
    </span>
  </div>
  <Transport {training} />
</div>

<style>
  .player {
    display: grid;
    gap: 0.5rem;
    padding-top: 0.7rem;
    border-top: 1px solid var(--line);
  }

  .row {
    display: flex;
    align-items: center;
    gap: 0.35rem;
  }

  .row .note {
    margin-left: auto;
  }

  .loss {
    position: relative;
  }

  .loss .note {
    position: absolute;
    inset: 0 0 auto auto;
    padding-left: 0.3rem;
    background: var(--card);
  }

  svg {
    display: block;
    width: 100%;
    height: 2.8rem;
    padding-bottom: 3px;
    overflow: visible;
    border-bottom: 1px solid var(--line);
  }

  polyline {
    fill: none;
    stroke-width: 1.6;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
</style>
