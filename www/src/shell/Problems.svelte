<script lang="ts">
  import { getApp } from "../state/app.js";

  const { address } = getApp();
  const problems = $derived(address.reading.problems);
</script>

{#if problems.length > 0}
  <div class="card" role="alert">
    <p><b>Part of this link could not be read.</b> The rest is open, and nothing has started.</p>
    <ul class="problem">
      {#each problems as problem, position (position)}<li>{problem}</li>{/each}
    </ul>
    <button onclick={() => address.edit({})}>Go on with the rest</button>
  </div>
{/if}

<style>
  div {
    margin-bottom: 1rem;
    border-color: var(--alarm);
  }

  ul {
    max-height: 12rem;
    margin: 0.3rem 0 0.6rem;
    padding-left: 1.2rem;
    overflow-y: auto;
  }
</style>
