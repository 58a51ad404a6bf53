<!-- @component Every setting, from the core's table. -->
<script lang="ts">
  import { isBare } from "../state/address.svelte.js";
  import { getApp } from "../state/app.js";
  import Dialog from "./Dialog.svelte";
  import Settings from "./Settings.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const { lab, address, sweep } = getApp();
  let pasted = $state("");
  let isEmpty = $state(false);

  function openPasted(event: SubmitEvent, close: () => void): void {
    event.preventDefault();
    // An address with no settings means Figure 2, which would throw the current ones away.
    isEmpty = isBare(lab, pasted);
    if (isEmpty) return;
    close();
    address.open(pasted);
  }
</script>

<Dialog title="Settings" shape="drawer" {onclose}>
  {#snippet head()}
    {#if !sweep.plan && sweep.error}<p class="problem" role="alert">{sweep.error}</p>{/if}
  {/snippet}
  {#snippet children(close)}
    <form class="field" onsubmit={(event) => openPasted(event, close)}>
      <input
        type="text"
        required
        aria-label="A link to open"
        placeholder="Paste a link from any copy of the lab"
        bind:value={pasted}
      />
      <button>Open</button>
    </form>
    {#if isEmpty}
      <p class="problem" role="alert">
        That link contains no settings. A link’s settings come after its # sign.
      </p>
    {/if}
    <p class="note">
      To sweep a setting, which runs the experiment for several values, enter a list such as <code>
        0.1,0.5,1
      </code>
      or a range such as <code>0.05:1:10</code> (ten values from 0.05 to 1). You can sweep two
      settings at once.
      <button class="inline" onclick={() => address.open("")}>
        Go back to the paper’s settings.
      </button>
    </p>
    <Settings />
  {/snippet}
</Dialog>

<style>
  form {
    margin-bottom: 0.9rem;
  }
</style>
