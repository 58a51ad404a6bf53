<!-- @component The chosen image, taken along both routes to a probability. -->
<script lang="ts">
  import type { Probe } from "zeroshot-lab";
  import { probabilityColours, positionOf } from "../draw/palette.js";
  import Votes from "../draw/Votes.svelte";
  import { getApp } from "../state/app.js";
  import { CLASSES, percent } from "../words.js";

  const { probe }: { probe: Probe | undefined } = $props();
  const { address, panels, theme } = getApp();
  const colour = $derived(probabilityColours(theme.palette, address.reading.live.classes));
  const ROUTES = [
    { name: "direct", stops: ["image", "label"] },
    { name: "indirect", stops: ["image", "caption", "label"] },
  ] as const;

  let width = $state(0);
  let height = $state(0);

  /** A vote's x is its probability. Its y only spreads the votes out, so that none hides another. */
  function place(position: number): [number, number] {
    return [width * (probe?.votes[position] ?? 0), height * (0.1 + 0.8 * ((position * 0.618) % 1))];
  }
</script>

<div class="card" {@attach panels.mark("The two predictors", "the-two-routes")}>
  {#each ROUTES as { name, stops } (name)}
    <div class="route {name}">
      <b class="name">{name}</b>
      <span class="stops">
        {#each stops as stop, position (stop)}
          {#if position > 0}<span class="arrow" role="img" aria-label="to"></span>{/if}
          <span class="stop">{stop}</span>
        {/each}
      </span>
      <div class="strip" bind:clientWidth={width} bind:clientHeight={height}>
        <svg aria-hidden="true">
          <line x2="100%" y1="50%" y2="50%" stroke="var(--edge)" />
          <line x1="50%" x2="50%" y1="25%" y2="75%" stroke="var(--edge)" />
          {#if probe}
            {#if name === "indirect"}<Votes votes={probe.votes} {place} radius={2.2} />{/if}
            <circle
              class="answer"
              cx={percent(probe[name], 1)}
              cy="50%"
              r="10"
              fill={colour(positionOf(probe[name], address.reading.classes))}
            />
          {/if}
        </svg>
      </div>
      <output class="number" aria-label="The {name} predictor’s answer" aria-live="off">
        <b>{probe ? percent(probe[name]) : "…"}</b>
        {CLASSES[1]}
      </output>
    </div>
  {/each}
  <p class="scale note">
    <span>{address.reading.live.classes === 2 ? CLASSES[0] : `not ${CLASSES[1]}`}</span>
    <span>each dot is one caption’s vote</span>
    <span>{CLASSES[1]}</span>
  </p>
</div>

<style>
  .card {
    display: grid;
    grid-template-columns: 4rem minmax(14rem, 1fr) minmax(0, 1.35fr) 4.6rem;
    align-content: center;
    gap: 0.1rem 1.2rem;
    padding-block: 0.5rem;
  }

  .route {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }

  .name::first-letter {
    text-transform: uppercase;
  }

  .indirect {
    --stroke: dashed;

    color: var(--indirect);
  }

  .stops {
    display: flex;
    align-items: center;
    gap: 0.3rem;
  }

  .stop {
    padding: 0.1rem 0.55rem;
    border: 1px solid;
    border-radius: 1rem;
    font-size: 0.82rem;
  }

  .arrow {
    position: relative;
    flex: 1;
    margin-right: 5px;
    border-top: 2px var(--stroke, solid);
  }

  .arrow::after {
    content: "";
    position: absolute;
    inset: -6px -6px auto auto;
    border: 5px solid transparent;
    border-right: 0;
    border-left: 8px solid;
  }

  svg {
    display: block;
    width: 100%;
    height: 2.2rem;
    overflow: visible;
  }

  .answer {
    stroke: currentColor;
    stroke-width: 2.5;
  }

  output {
    text-align: right;
    white-space: nowrap;
  }

  output b {
    font-size: 1.1rem;
  }

  .scale {
    display: flex;
    grid-column: 3;
    justify-content: space-between;
    gap: 0.5rem;
    text-align: center;
  }

  @media (width < 46rem) {
    .card {
      grid-template-columns: 3.6rem minmax(0, 1fr) 4.6rem;
      gap: 0.5rem;
    }

    .stops {
      grid-column: 2 / -1;
      margin-bottom: 0.3rem;
    }

    .strip,
    .scale {
      grid-column: 1 / 3;
      width: calc(100% - 1rem);
      margin-left: 0.5rem;
    }
  }
</style>
