<!-- @component A few buttons that drop down from a small one. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    /** An icon, in place of the label. */
    face?: Snippet;
    children: Snippet;
  }

  const { label, face, children }: Props = $props();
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
  <button
    class={{ "icon quiet": face }}
    aria-label={label}
    title={label}
    aria-expanded={isOpen}
    bind:this={opener}
  >
    {#if face}{@render face()}{:else}{label}{/if}
  </button>
  {#if isOpen}<div class="card" bind:this={items}>{@render children()}</div>{/if}
</div>

<style>
  .menu {
    position: relative;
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
