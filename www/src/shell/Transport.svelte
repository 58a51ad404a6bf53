<!-- @component Plays, steps and rewinds training. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import type { Frame, Training } from "../state/training.svelte.js";
  import Icon from "./Icon.svelte";

  const { training }: { training: Training<Frame> } = $props();
  const { lab, address, panels } = getApp();
</script>

{#snippet control(name: "play" | "pause" | "step" | "reset", label: string, isOff = false)}
  <button
    class={["icon", { primary: name === "play" || name === "pause" }]}
    aria-label={label}
    title={label}
    disabled={isOff}
    data-repeats
    onclick={() => training[name]()}
  >
    <Icon {name} />
  </button>
{/snippet}

<div {@attach panels.markControl("Play and pause", "training")}>
  {@render control(training.isPlaying ? "pause" : "play", training.isPlaying ? "Pause" : "Play")}
  {@render control("step", "Step", training.isDone)}
  {@render control("reset", "Reset")}
  <button class="seed" onclick={() => address.edit({ live_seed: lab.freshSeed() })}>
    New seed
  </button>
</div>

<style>
  div {
    display: flex;
    gap: 0.35rem;
  }

  .seed {
    margin-left: auto;
  }
</style>
