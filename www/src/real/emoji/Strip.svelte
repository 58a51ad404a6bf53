<script lang="ts" module>
  import { prefersReducedMotion } from "svelte/motion";
  import { crossfade } from "svelte/transition";

  const duration = (): number => (prefersReducedMotion.current ? 0 : 350);
  /** Shared by all strips, so that a picture flies from one class to another. */
  const [send, receive] = crossfade({ duration });
</script>

<!-- @component As many of a class's pictures as fit in a line, over a bar of how many there are. -->
<script lang="ts">
  import { flip } from "svelte/animate";
  import type { EmojiPicture } from "zeroshot-lab";
  import { getApp } from "../../state/app.js";
  import Tile from "./Tile.svelte";
  import { describe, isWrong } from "./pictures.js";

  interface Props {
    pictures: EmojiPicture[];
    /** The pictures of the fullest class. */
    most: number;
    across: number;
    labels: string[];
  }

  const { pictures, most, across, labels }: Props = $props();
  const { theme } = getApp();
  const PITCH = 35;
  let width = $state(0);
  const wrong = $derived(pictures.filter(isWrong).length);
  const shown = $derived(
    pictures
      .slice(0, Math.floor(width / PITCH))
      .sort((a, b) => Number(isWrong(a)) - Number(isWrong(b))),
  );
  const span = (count: number): string => `${(100 * count) / most}%`;
</script>

<div class="strip" aria-hidden="true" bind:clientWidth={width}>
  <div class="tiles">
    {#each shown as picture, place (picture.tile)}
      <div
        style:left="{PITCH * place + 1}px"
        in:receive={{ key: picture.tile }}
        out:send={{ key: picture.tile }}
        animate:flip={{ duration }}
      >
        <Tile
          tile={picture.tile}
          {across}
          title={describe(picture, labels)}
          isWrong={isWrong(picture)}
        />
      </div>
    {/each}
  </div>
  <svg width="100%" height="4">
    <rect width={span(pictures.length - wrong)} height="4" fill={theme.palette.clip} />
    <rect
      x={span(pictures.length - wrong)}
      width={span(wrong)}
      height="4"
      fill={theme.palette.alarm}
    />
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
