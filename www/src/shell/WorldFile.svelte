<!-- @component A button that loads a finite world's file, and says why if it cannot. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { messageOf } from "../words.js";

  interface Props {
    label: string;
    /** Gets the value of the setting `world`. It may throw to refuse it. */
    onload: (world: string) => void;
  }

  const { label, onload }: Props = $props();
  const { lab } = getApp();
  /** Past the core's limit, which then refuses a larger file without all of it being read. */
  const ENOUGH_BYTES = 50_000_000;
  let input: HTMLInputElement;
  let error = $state<string>();

  async function load(): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      onload(lab.loadWorld(new Uint8Array(await file.slice(0, ENOUGH_BYTES).arrayBuffer())));
      error = undefined;
    } catch (cause) {
      error = `${file.name} was not loaded.\n${messageOf(cause)}`;
    }
    input.value = "";
  }
</script>

<button onclick={() => input.click()}>{label}</button>
<input type="file" accept=".json,application/json" hidden onchange={load} bind:this={input} />
{#if error}<p class="problem" role="alert">{error}</p>{/if}

<style>
  p {
    order: 1;
    width: 100%;
  }
</style>
