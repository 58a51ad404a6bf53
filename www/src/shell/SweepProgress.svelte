<!-- @component A running sweep's progress, along the foot of the window, wherever the page is scrolled. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";

  const { sweep } = getApp();
  const share = $derived(percent(sweep.progress?.share ?? 0));
</script>

<!-- Screen readers have the figure's own progress bar. -->
{#if sweep.status === "running"}
  <p class="note number" aria-hidden="true" data-testid="sweep-progress" style:--share={share}>
    <span>Computing the figure: {share}</span>
  </p>
{/if}

<style>
  p {
    position: fixed;
    inset: auto 0 0;
    z-index: 3;
    background: linear-gradient(90deg, var(--indirect) var(--share), var(--line) 0) bottom / 100%
      4px no-repeat;
    text-align: right;
    pointer-events: none;
    /* A quick sweep is over before this appears. */
    animation: appear 1s step-end;
  }

  span {
    display: inline-block;
    margin-bottom: 4px;
    padding: 0 0.5rem;
    border-top-left-radius: 0.5rem;
    background: var(--card);
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
