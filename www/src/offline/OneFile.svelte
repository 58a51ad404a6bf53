<!-- @component The offer of the whole lab as one file. -->
<script lang="ts">
  import { save } from "../draw/download.js";
  import { messageOf } from "../words.js";

  const NAME = "zero-shot-lab.html";
  const isThisCopy = import.meta.env.MODE === "one-file";
  let status = $state("");

  /** A plain download would bypass the service worker's copy, and fail silently when offline. */
  async function download(event: MouseEvent): Promise<void> {
    event.preventDefault();
    status = "Downloading…";
    try {
      const response = await fetch(NAME);
      if (!response.ok) throw new Error(`the site answered with status ${response.status}`);
      save(NAME, await response.blob());
      status = "";
    } catch (error) {
      status = `The file could not be downloaded (${messageOf(error)}). Check the connection.`;
    }
  }
</script>

{#if isThisCopy}
  This copy of the lab is a single file. It works offline and trains on the CPU.
{:else}
  To carry it on a USB stick, <a href={NAME} download onclick={download}>
    download the lab as one file
  </a>.
  <b aria-live="polite">{status}</b>
{/if}
