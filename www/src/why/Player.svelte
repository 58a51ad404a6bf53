<!-- @component The controls of the run that trains live, and its loss. -->
<script lang="ts">
  import Choice from "../shell/Choice.svelte";
  import Icon from "../shell/Icon.svelte";
  import { getApp } from "../state/app.js";
  import type { Training } from "../state/training.svelte.js";
  import { OBJECTIVES, short } from "../words.js";

  const { training }: { training: Training } = $props();
  const { lab, address } = getApp();
  const live = $derived(address.reading.live);
  const snapshot = $derived(training.snapshot.value);

  /** The losses in a unit square, on a log scale, as the first steps' dwarf the rest. */
  const curve = $derived.by(() => {
    const losses = snapshot?.losses ?? [];
    const heights = losses.map(([, loss]) => Math.log(Math.max(loss, 1e-6)));
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const y = (i: number): number => (high - (heights[i] ?? 0)) / (high - low || 1);
    return losses.map(([step], i) => `${step / (snapshot?.steps ?? 1)},${y(i)}`).join(" ");
  });
</script>

<div class="player" role="group" aria-label="Live training">
  <div class="row">
    <Choice
      label="Objective"
      options={OBJECTIVES}
      value={live.objective}
      onchoose={(objective) => address.edit({ objective })}
    />
    <span class="note number" data-testid="step">
      {#if snapshot}step {snapshot.step} of {snapshot.steps}{/if}
    </span>
  </div>
  <div class="loss">
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="The loss, by step">
      <polyline points={curve} stroke="var(--{live.objective})" />
    </svg>
    <span class="note number">
      {#if snapshot?.loss == null}untrained
      {:else if Number.isNaN(snapshot.loss)}diverged
      {:else}loss {short(snapshot.loss)}{/if}
    </span>
  </div>
  <div class="row">
    {#snippet control(name: "play" | "pause" | "step" | "reset", label: string, isOff = false)}
      <button
        class={["icon", { primary: name === "play" || name === "pause" }]}
        aria-label={label}
        title={label}
        disabled={isOff}
        onclick={() => training[name]()}
      >
        <Icon {name} />
      </button>
    {/snippet}
    {@render control(training.isPlaying ? "pause" : "play", training.isPlaying ? "Pause" : "Play")}
    {@render control("step", "Step", training.isDone)}
    {@render control("reset", "Reset")}
    <button class="seed" onclick={() => address.edit({ seed: lab.freshSeed() })}>New seed</button>
  </div>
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

  .row .note,
  .seed {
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
