<!-- @component A button that reads a file, and says why if it cannot. -->
<script lang="ts">
  import { messageOf } from "../words.js";

  interface Props {
    label: string;
    /** May throw to refuse the file. */
    onopen: (file: Uint8Array) => void | Promise<void>;
  }

  const { label, onopen }: Props = $props();
  /** This is just over the largest limit, so an oversized file is refused without being read in full. */
  const ENOUGH_BYTES = 50_000_001;
  let input: HTMLInputElement;
  let error = $state<string>();

  async function open(): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const bytes = new Uint8Array(await file.slice(0, ENOUGH_BYTES).arrayBuffer());
      [input.value, error] = ["", undefined];
      await onopen(bytes);
    } catch (cause) {
      error = `${file.name} was not loaded.\n${messageOf(cause)}`;
    }
  }
</script>

<button onclick={() => input.click()}>{label}</button>
<input type="file" accept=".json,application/json" hidden onchange={open} bind:this={input} />
{#if error}<p class="problem" role="alert">{error}</p>{/if}

<style>
  p {
    order: 1;
    width: 100%;
  }
</style>
