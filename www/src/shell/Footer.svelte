<script lang="ts">
  import Later from "./Later.svelte";

  /** Keeping the lab for offline use is a large download, which waits until the first screen is alive. */
  const SETTLED_MS = 3000;
  let isSettled = $state(false);
  setTimeout(() => (isSettled = true), SETTLED_MS);
</script>

<footer class="note">
  <p>
    A lab for Ronak Mehta and Zaid Harchaoui’s <cite>
      A Generalization Theory for Zero-Shot Prediction
    </cite> (ICML 2025). Every number is computed on this device, unless it is labelled as published or
    precomputed.
  </p>
  {#if isSettled}<Later load={() => import("../offline/Offline.svelte")} isQuiet />{/if}
</footer>

<style>
  footer {
    display: grid;
    gap: 0.4rem;
    margin-top: 2rem;
    padding: 1rem 0 2rem;
    border-top: 1px solid var(--line);
  }
</style>
