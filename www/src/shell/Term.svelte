<!-- @component A term that shows its meaning on hover, focus or touch, until Escape. -->
<script lang="ts">
  const { words, meaning }: { words: string; meaning: string } = $props();
  const id = $props.id();
  const MARGIN = 8;
  let term: HTMLElement;
  let tip: HTMLElement;

  /** Under the term, and inside the window. */
  function show(): void {
    tip.togglePopover(true);
    const [{ left, bottom }, { width }] = [
      term.getBoundingClientRect(),
      tip.getBoundingClientRect(),
    ];
    const x = Math.max(
      MARGIN,
      Math.min(left, document.documentElement.clientWidth - width - MARGIN),
    );
    // Presenting zooms the page, and lengths here with it.
    const zoom = width / tip.offsetWidth;
    tip.style.translate = `${x / zoom}px ${bottom / zoom}px`;
  }

  function hide(): void {
    if (tip?.isConnected) tip.togglePopover(false);
  }
</script>

<svelte:window
  onkeydown={(event) => event.key === "Escape" && hide()}
  onscroll={() => (document.activeElement === term ? show() : hide())}
/>

<span
  role="presentation"
  onpointerenter={show}
  onpointerleave={() => document.activeElement !== term && hide()}
>
  <button
    class="inline"
    aria-describedby={id}
    onclick={show}
    onfocus={show}
    onblur={hide}
    bind:this={term}
  >
    {words}
  </button><span {id} class="card" role="tooltip" popover="manual" bind:this={tip}>{meaning}</span>
</span>

<style>
  button.inline {
    font-weight: inherit;
    text-decoration-style: dotted;
    cursor: help;
  }

  .card {
    inset: 0 auto auto 0;
    max-width: min(19rem, 100vw - 1rem);
    margin: 0;
    padding: 0.45rem 0.65rem;
    border-color: var(--edge);
    color: var(--ink);
    font-size: 0.84rem;
    font-weight: 400;
    white-space: normal;
    box-shadow: 0 4px 16px #0003;
  }
</style>
