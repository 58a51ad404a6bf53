<script lang="ts">
  import { saveWorld } from "../draw/download.js";
  import { getApp } from "../state/app.js";
  import Icon from "./Icon.svelte";

  const { lab, address, sweep } = getApp();
  let shared = $state({ url: "", isCopied: false });
  let popover: HTMLElement;
  let field: HTMLInputElement;

  async function share(): Promise<void> {
    shared = { url: address.url, isCopied: true };
    try {
      await navigator.clipboard.writeText(shared.url);
    } catch {
      shared.isCopied = false;
    }
    popover.togglePopover(true);
    if (!shared.isCopied) field.select();
  }
</script>

<button class="primary" onclick={share}><Icon name="link" />Share</button>

<div class="card" popover="auto" bind:this={popover}>
  <p role="status"><b>{shared.isCopied ? "Link copied." : "Copy this link."}</b></p>
  <input type="text" readonly aria-label="Link" value={shared.url} bind:this={field} />
  <p class="note">
    {#if !sweep.result}
      It holds the settings. Once the figure has finished, it also records the results.
    {:else if shared.url.includes("fingerprint=")}
      It holds the settings and a fingerprint of the results, so whoever opens it is told whether
      they got the same.
    {:else}
      It gives the same data, starting weights and batches. WebGPU does not promise the same
      rounding.
    {/if}
  </p>
  {#if address.needsFile}
    <p>
      <b>This world is too large for a link.</b> Send its file too.
      <button class="inline" onclick={() => saveWorld(lab, address.reading.link)}>
        Save the world
      </button>
    </p>
  {/if}
</div>

<style>
  div {
    position: absolute;
    inset: 3.4rem max(0.75rem, 50vw - 44rem) auto auto;
    width: min(26rem, 100vw - 1.5rem);
    margin: 0;
    color: inherit;
    box-shadow: 0 8px 28px #0003;
  }

  input {
    width: 100%;
    margin: 0.4rem 0;
  }
</style>
