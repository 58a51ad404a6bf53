<script lang="ts" module>
  import { prefersReducedMotion } from "svelte/motion";
  import { crossfade } from "svelte/transition";

  const duration = (): number => (prefersReducedMotion.current ? 0 : 350);
  /** The transition is shared by all strips, so that a picture flies from one class to another. */
  const [send, receive] = crossfade({ duration });
</script>

<!-- @component As many of a class's pictures as fit in a line, over a bar of how many there are. -->
<script lang="ts">
  import { flip } from "svelte/animate";
  import { getApp } from "../../state/app.js";
  import Tile from "./Tile.svelte";
  import type { Received } from "./pictures.js";
  import type { Sheet } from "./sheet.js";

  interface Props {
    received: Received;
    /** The number of pictures in the fullest class. */
    most: number;
    sheet: Sheet;
  }

  const { received, most, sheet }: Props = $props();
  const { theme } = getApp();
  const PITCH = 35;
  let width = $state(0);
  const shown = $derived(
    received.pictures
      .slice(0, Math.floor(width / PITCH))
      .sort((a, b) => Number(a.outcome === "wrong") - Number(b.outcome === "wrong")),
  );
  const { right, wrong } = $derived(received.counts);
  const span = (count: number): string => `${(100 * count) / most}%`;
</script>

<div class="strip" aria-hidden="true" bind:clientWidth={width}>
  <div class="tiles">
    {#each shown as { picture: { tile }, outcome, description }, place (tile)}
      <div
        style:left="{PITCH * place + 1}px"
        in:receive={{ key: tile }}
        out:send={{ key: tile }}
        animate:flip={{ duration }}
      >
        <Tile {sheet} {tile} {outcome} title={description} />
      </div>
    {/each}
  </div>
  <svg width="100%" height="4">
    <rect width={span(received.pictures.length)} height="4" fill={theme.palette.muted} />
    <rect width={span(right + wrong)} height="4" fill={theme.palette.alarm} />
    <rect width={span(right)} height="4" fill={theme.palette.clip} />
  </svg>
</div>

<style>
  .strip {
    display: grid;
    gap: 3px;
    min-width: 0;
  }

  .tiles {
    position: relative;
    height: 32px;
  }

  .tiles > div {
    position: absolute;
  }
</style>
