<!-- @component A few buttons that drop down from a small one. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, face, children }: { label: string; face: Snippet; children: Snippet } = $props();
  let isOpen = $state(false);
  let opener: HTMLButtonElement;
  let items = $state<HTMLElement>();

  function close(): void {
    if (items?.contains(document.activeElement)) opener.focus();
    isOpen = false;
  }
</script>

<svelte:window
  onclick={(event) => (event.composedPath().includes(opener) ? (isOpen = !isOpen) : close())}
  onkeydown={(event) => event.key === "Escape" && close()}
/>

<div class="menu">
  <button class="icon" aria-label={label} title={label} aria-expanded={isOpen} bind:this={opener}>
    {@render face()}
  </button>
  {#if isOpen}<div class="card" bind:this={items}>{@render children()}</div>{/if}
</div>

<style>
  .menu {
    position: relative;
  }

  .icon {
    border-color: transparent;
    color: var(--muted);
  }

  .card {
    position: absolute;
    right: 0;
    z-index: 1;
    display: grid;
    gap: 0.3rem;
    padding: 0.3rem;
    box-shadow: 0 6px 20px #0003;
  }
</style>
