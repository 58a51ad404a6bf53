<!-- @component The lesson that the address names, or why it cannot be shown. -->
<script lang="ts">
  import { readLesson } from "zeroshot-lab/lessons";
  import OpenFile from "../shell/OpenFile.svelte";
  import { getApp } from "../state/app.js";
  import { messageOf } from "../words.js";
  import Player from "./Player.svelte";
  import { findLesson, storeLesson } from "./lookup.js";

  const { address } = getApp();
  const name = $derived(address.pageOptions.lesson ?? "");
  let found = $derived(findLesson(name));

  async function supply(file: Uint8Array): Promise<void> {
    if ((await storeLesson(readLesson(file))) !== name) {
      throw new Error(
        "The lesson in this file is not the one that the link refers to. To play it, choose Teach and then Open a lesson.",
      );
    }
    found = findLesson(name);
  }
</script>

{#snippet missing(reason: string, needsFile: boolean)}
  <div class="card stack" role="alert">
    <h1>This lesson could not be opened</h1>
    <p class="problem">{reason}</p>
    <div class="row">
      {#if needsFile}<OpenFile label="Open the lesson’s file" onopen={supply} />{/if}
      <button onclick={() => address.setPageOptions({ lesson: "", step: "" })}>
        Continue without the lesson
      </button>
    </div>
  </div>
{/snippet}

{#await found then lesson}
  {#if lesson}
    {#key lesson}<Player {lesson} />{/key}
  {:else}
    {@render missing(
      "The lesson is too long for a link. Open the file that was shared with the link.",
      true,
    )}
  {/if}
{:catch error}
  {@render missing(messageOf(error), false)}
{/await}
