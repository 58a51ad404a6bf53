<!-- @component A grid of photos. It is one stop for the Tab key, and the arrow keys move within it. -->
<script lang="ts">
  import type { Placed } from "./piles.js";

  interface Props {
    photos: Placed[];
    label: string;
    isLarge?: boolean;
    onopen: (path: string) => void;
  }

  const { photos, label, isLarge = false, onopen }: Props = $props();
  let grid: HTMLElement;
  let reached = $state(0);
  const current = $derived(Math.min(reached, photos.length - 1));

  function move(event: KeyboardEvent): void {
    const across = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
    const by = { ...steps, Home: -current, End: photos.length - 1 - current }[event.key];
    if (by === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    grid.querySelectorAll("button")[current + by]?.focus();
  }
</script>

<div class={{ large: isLarge }} role="toolbar" aria-label="Pictures under {label}" bind:this={grid}>
  {#each photos as { photo, truth }, at (photo.path)}
    {const name = $derived(truth === undefined ? photo.path : `${photo.path}, labelled ${truth}`)}
    <button
      class={{ wrong: truth !== undefined }}
      title={name}
      aria-label={name}
      tabindex={at === current ? 0 : -1}
      data-path={photo.path}
      onclick={() => onopen(photo.path)}
      onfocus={() => (reached = at)}
      onkeydown={move}
    >
      <img src={photo.url} alt="" loading="lazy" draggable="false" />
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(2.6rem, 1fr));
    gap: 3px;
  }

  .large {
    grid-template-columns: repeat(auto-fill, minmax(6rem, 1fr));
    gap: 0.4rem;
  }

  button {
    position: relative;
    display: block;
    min-height: 0;
    padding: 0;
    border: 0;
    border-radius: 0.35rem;
    aspect-ratio: 1;
    background: var(--line);
  }

  button:is(:hover, :focus-visible) {
    z-index: 1;
    scale: 1.08;
  }

  img {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    object-fit: cover;
  }

  .wrong img {
    outline: 2px solid var(--alarm);
    outline-offset: -2px;
  }

  .wrong::after {
    content: "✕";
    position: absolute;
    inset: auto 0 0 auto;
    padding: 0 0.2rem;
    border-radius: 0.35rem 0;
    background: var(--alarm);
    color: var(--card);
    font-size: 0.6rem;
    font-weight: 700;
  }
</style>
