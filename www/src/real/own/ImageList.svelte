<!-- @component Some images as thumbnails, or as names if there are only embeddings. More appear on request. -->
<script lang="ts">
  import { type Shown, type Thumbnail, imageName, verdict } from "./galleries.js";
  import Picture from "./Picture.svelte";

  interface Props {
    images: number[];
    shown: Shown;
    /** How many are shown at first. */
    first?: number;
    thumbnail?: Thumbnail | undefined;
    onopen?: ((image: number) => void) | undefined;
  }

  const { images, shown, first = 18, thumbnail, onopen }: Props = $props();
  const MORE = 60;
  let extra = $state(0);
  const hidden = $derived(images.length - first - extra);
</script>

{#snippet face(image: number)}
  {const name = $derived(imageName(shown.images, image))}
  {#if thumbnail}<Picture {image} {thumbnail} alt="" />{/if}
  <span class="verdict">{verdict(shown, image)}</span>
  <span class="note name" title={name}>{name}</span>
{/snippet}

<ul class={{ pictures: thumbnail }}>
  {#each images.slice(0, first + extra) as image (image)}
    <li>
      {#if onopen}
        <button onclick={() => onopen(image)}>{@render face(image)}</button>
      {:else}
        {@render face(image)}
      {/if}
    </li>
  {/each}
</ul>
{#if hidden > 0}
  <div>
    <button class="more" onclick={() => (extra += MORE)}>
      Show {Math.min(MORE, hidden)} more
    </button>
  </div>
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(14rem, 100%), 1fr));
    gap: 0.35rem 0.7rem;
    padding: 0;
    list-style: none;
  }

  .pictures {
    grid-template-columns: repeat(auto-fill, minmax(6.2rem, 1fr));
    row-gap: 0.6rem;
  }

  ul:not(.pictures) li {
    padding-top: 0.25rem;
    border-top: 1px solid var(--line);
  }

  li button {
    display: block;
    width: 100%;
    padding: 0;
    border: 0;
    font-weight: inherit;
    text-align: left;
    white-space: normal;
  }

  span {
    display: block;
    overflow-wrap: anywhere;
  }

  .verdict {
    margin-top: 0.15rem;
    font-size: 0.8rem;
    line-height: 1.25;
  }

  .pictures .name {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .more {
    margin-top: 0.5rem;
  }
</style>
