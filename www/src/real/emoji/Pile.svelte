<!-- @component Every picture that one class was given, by name, with its mistakes first. -->
<script lang="ts">
  import type { EmojiPicture } from "zeroshot-lab";
  import Dialog from "../../shell/Dialog.svelte";
  import { counted } from "../../words.js";
  import Tile from "./Tile.svelte";
  import { describe, isWrong } from "./pictures.js";

  interface Props {
    name: string;
    pictures: EmojiPicture[];
    across: number;
    labels: string[];
    onclose: () => void;
  }

  const { name, pictures, across, labels, onclose }: Props = $props();
  const surest = $derived(pictures.toSorted((a, b) => b.score - a.score));
  const parts = $derived({
    wrong: surest.filter(isWrong),
    right: surest.filter((each) => !isWrong(each)),
  });
</script>

<Dialog title="Sorted as {name}" shape="wide" {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="stack" role="group" aria-label="The pictures" tabindex="0">
    {#each Object.entries(parts) as [verdict, own] (verdict)}
      <h3>{counted(own.length, "picture")} {verdict}</h3>
      <ul>
        {#each own as picture (picture.tile)}
          <li>
            <Tile tile={picture.tile} {across} isWrong={isWrong(picture)} />{describe(
              picture,
              labels,
            )}
          </li>
        {/each}
      </ul>
    {/each}
  </div>
</Dialog>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(12rem, 100%), 1fr));
    gap: 0.4rem 0.8rem;
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    font-size: 0.8rem;
    line-height: 1.2;
  }
</style>
