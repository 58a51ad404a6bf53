<!-- @component The frame of a step: its text beside its figure, or around it on a narrow screen. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { getApp } from "../state/app.js";

  interface Props {
    heading: string;
    /** The figure's title, and the name by which links point at it. */
    figure: [title: string, name: string];
    /** The text to read before the figure. */
    before: Snippet;
    /** The text to read after it. */
    after: Snippet;
    children: Snippet;
  }

  const { heading, figure, before, after, children }: Props = $props();
  const { address, panels } = getApp();
  /** A lesson brings its own text. */
  const hasText = $derived(!address.pageOptions.lesson);
</script>

<div class={["frame", { alone: !hasText }]}>
  <div class="text">
    <h1 class={{ "visually-hidden": !hasText }}>{heading}</h1>
    {#if hasText}{@render before()}{/if}
  </div>
  <figure class="card" aria-label={figure[0]} {@attach panels.mark(...figure)}>
    {@render children()}
  </figure>
  {#if hasText}<div class="text extra">{@render after()}</div>{/if}
</div>

<style>
  .frame {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.7rem 2.2rem;
  }

  .text {
    display: grid;
    align-content: start;
    gap: 0.7rem;
    font-size: 0.98rem;
    line-height: 1.5;
  }

  h1 {
    margin: 0;
    font-size: clamp(1.3rem, 0.95rem + 1.1vw, 2rem);
  }

  figure {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: 0.8rem;
    padding: clamp(0.6rem, 1.4vw, 1.2rem);
    container-type: inline-size;
  }

  .alone {
    row-gap: 0;
    width: min(54rem, 100%);
    margin-inline: auto;
  }

  @media (width >= 62rem) {
    .frame:not(.alone) {
      grid-template: auto 1fr / minmax(0, 1fr) minmax(0, 2fr);
    }

    .frame:not(.alone) > figure {
      grid-area: 1 / 2 / span 2;
    }

    .frame:not(.alone) > .text:first-child {
      padding-top: 0.6rem;
    }

    .extra {
      padding-bottom: 3.3rem;
    }
  }
</style>
