<!-- @component Text to take away, with a button that copies it. -->
<script lang="ts">
  import { watch } from "../state/watch.svelte.js";

  interface Props {
    /** What it is, as in "Link". */
    label: string;
    text: string;
    /** Whether it is copied as soon as it is shown. */
    isEager?: boolean;
    rows?: number;
  }

  const { label, text, isEager = false, rows = 1 }: Props = $props();
  let field = $state<HTMLInputElement | HTMLTextAreaElement>();
  let status = $state("");

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      status = `${label} copied.`;
    } catch {
      field?.select();
      status = "The text is selected, so that you can copy it.";
    }
  }

  watch(
    () => text,
    () => (isEager ? void copy() : (status = "")),
  );
</script>

<div>
  <div class="field">
    {#if rows > 1}
      <textarea readonly {rows} aria-label={label} value={text} bind:this={field}></textarea>
    {:else}
      <input type="text" readonly aria-label={label} value={text} bind:this={field} />
    {/if}
    <button aria-label="Copy {label.toLowerCase()}" onclick={copy}>Copy</button>
  </div>
  <p role="status"><b>{status}</b></p>
</div>

<style>
  textarea {
    font:
      0.8rem ui-monospace,
      monospace;
  }
</style>
