<!-- @component The ways to teach with the lab. -->
<script lang="ts">
  import { readLesson } from "zeroshot-lab/lessons";
  import OneFile from "../offline/OneFile.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import OpenFile from "../shell/OpenFile.svelte";
  import { type PageOptions, EMPTY_LINK } from "../state/address.svelte.js";
  import { getApp } from "../state/app.js";
  import { playLesson } from "./lookup.js";

  const { onclose }: { onclose: () => void } = $props();
  const { address } = getApp();
</script>

<Dialog title="Teach" {onclose}>
  {#snippet children(close)}
    {const turn = (changes: PageOptions, link?: string): void => {
      close();
      address.setPageOptions(changes, link);
    }}
    <div class="ways">
      <button
        class="primary"
        onclick={() => turn({ lesson: "story", step: "1", mode: "" }, EMPTY_LINK)}
      >
        Take the tour
      </button>
      <p>
        The tour follows the opening story, and takes about ten minutes. At each step, you make a
        prediction and then see the result.
      </p>

      <button onclick={() => turn({ lesson: "tour", step: "1", mode: "" }, EMPTY_LINK)}>
        Tour the theory
      </button>
      <p>This second tour goes through the paper’s own Gaussian world and its theorems.</p>

      <button onclick={() => turn({ mode: "present" })}>Present</button>
      <p>
        Show the page with large type and fewer controls. The arrow keys or a clicker move through
        the steps, and the Q key shows a QR code of the page.
      </p>

      <button onclick={() => turn({ mode: "edit", lesson: "", step: "" })}>Write a lesson</button>
      <p>
        Turn views of the lab into steps, add captions and questions, and share the lesson as a link
        or a file.
      </p>

      <OpenFile
        label="Open a lesson"
        onopen={async (file) => {
          await playLesson(address, readLesson(file));
          close();
        }}
      />
      <p>Play a lesson from a file that a teacher saved.</p>
    </div>
    <p class="note part">
      <OneFile /> To put one live panel on your own page, choose Embed in its download menu.
    </p>
  {/snippet}
</Dialog>

<style>
  .ways {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 0.8rem 1rem;
  }

  .ways :global(.problem) {
    grid-column: 1 / -1;
  }
</style>
