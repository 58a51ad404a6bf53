<!-- @component Every picture that one class received, by name, with its mistakes first. -->
<script lang="ts">
  import Dialog from "../../shell/Dialog.svelte";
  import { counted } from "../../words.js";
  import Tile from "./Tile.svelte";
  import type { Outcome, Received } from "./pictures.js";
  import type { Sheet } from "./sheet.js";

  interface Props {
    received: Received;
    sheet: Sheet;
    onclose: () => void;
  }

  const { received, sheet, onclose }: Props = $props();
  const HEADINGS: [Outcome, string][] = [
    ["wrong", "classified incorrectly"],
    ["right", "classified correctly"],
    ["unscored", "not scored"],
  ];
  const surest = $derived(received.pictures.toSorted((a, b) => b.picture.score - a.picture.score));
</script>

<Dialog title="Sorted as {received.name}" shape="wide" {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="stack" role="group" aria-label="The pictures" tabindex="0">
    {#each HEADINGS.filter(([outcome]) => received.counts[outcome] > 0) as [outcome, words] (outcome)}
      <h3>{counted(received.counts[outcome], "picture")} {words}</h3>
      <ul>
        {#each surest.filter((each) => each.outcome === outcome) as each (each.picture.tile)}
          <li><Tile {sheet} tile={each.picture.tile} {outcome} />{each.description}</li>
        {/each}
      </ul>
    {:else}
      <p>No picture was assigned to this class.</p>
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
