<!-- @component A term that shows its meaning on hover, focus or touch, until Escape. -->
<script lang="ts">
  const { words, meaning }: { words: string; meaning: string } = $props();
  const id = $props.id();
  const MARGIN = 8;
  let term: HTMLElement;
  let tip: HTMLElement;

  /** Places the tip under the term, and inside the window. */
  function show(): void {
    [tip.hidden, tip.style.translate] = [false, ""];
    const [{ left, bottom }, origin] = [term.getBoundingClientRect(), tip.getBoundingClientRect()];
    const farthest = document.documentElement.clientWidth - origin.width - MARGIN;
    const x = Math.max(MARGIN, Math.min(left, farthest));
    // Presenting zooms the page, and lengths here with it.
    const zoom = origin.width / tip.offsetWidth;
    tip.style.translate = `${(x - origin.left) / zoom}px ${(bottom - origin.top) / zoom}px`;
  }

  function hide(): void {
    if (tip) tip.hidden = true;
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
  </button><span {id} class="card" role="tooltip" hidden bind:this={tip}>{meaning}</span>
</span>

<style>
  button.inline {
    font-weight: inherit;
    text-decoration-style: dotted;
    cursor: help;
  }

  .card {
    position: fixed;
    inset: 0 auto auto 0;
    z-index: 3;
    width: max-content;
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
