<!--
  @component Whether the results match those that the link records. The figure is usually below the
  fold, so the verdict floats at the foot of the window until the figure has been seen.
-->
<script lang="ts">
  import type { Verdict } from "zeroshot-lab";

  const { verdict }: { verdict: Verdict | null | undefined } = $props();
  let place: HTMLElement;
  let seen = $state.raw<Verdict>();
  const isFloating = $derived(verdict?.same != null && verdict !== seen);

  $effect(() => {
    if (!verdict) return undefined;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) seen = verdict;
    });
    observer.observe(place);
    return () => observer.disconnect();
  });
</script>

<div bind:this={place}>
  <div class={{ "card floating row": isFloating }}>
    <p class={{ same: verdict?.same, problem: verdict?.same === false }} role="status">
      {verdict?.message}
    </p>
    {#if isFloating}
      <button class="inline" onclick={() => place.scrollIntoView({ block: "center" })}>
        Show the figure
      </button>
      <button class="inline" onclick={() => (seen = verdict ?? undefined)}>Dismiss</button>
    {/if}
  </div>
</div>

<style>
  .floating {
    position: fixed;
    inset: auto 0.75rem 0.75rem;
    z-index: 3;
    width: fit-content;
    margin-inline: auto;
    box-shadow: 0 6px 20px #0003;
  }

  .same {
    color: var(--clip);
    font-weight: 600;
  }
</style>
