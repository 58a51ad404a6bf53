<!-- @component Every setting, from the core's table. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import Icon from "./Icon.svelte";
  import Settings from "./Settings.svelte";

  const { lab, address, sweep } = getApp();
  const id = $props.id();
  let dialog: HTMLDialogElement;
  let isOpen = $state(false);
  let pasted = $state("");
  let isEmpty = $state(false);

  function openPasted(event: SubmitEvent): void {
    event.preventDefault();
    // An address with no settings means Figure 2, which would throw the current ones away.
    isEmpty = lab.read(pasted).link === lab.read("").link && !pasted.includes("figure-2");
    if (isEmpty) return;
    address.open(pasted);
    dialog.close();
  }
</script>

<button
  aria-label="Settings"
  onclick={() => {
    isOpen = true;
    dialog.showModal();
  }}
>
  <Icon name="settings" /><span class="word">Settings</span>
</button>

<dialog aria-labelledby={id} closedby="any" onclose={() => (isOpen = false)} bind:this={dialog}>
  <div class="top">
    <h2 {id}>Settings</h2>
    <button class="icon" aria-label="Close" onclick={() => dialog.close()}>
      <Icon name="close" />
    </button>
    {#if !sweep.plan && sweep.error}<p class="problem" role="alert">{sweep.error}</p>{/if}
  </div>
  {#if isOpen}
    <form onsubmit={openPasted}>
      <input
        type="text"
        required
        aria-label="A link to open"
        placeholder="Paste a link from any copy of the lab"
        bind:value={pasted}
      />
      <button>Open</button>
    </form>
    {#if isEmpty}<p class="problem" role="alert">
        That link holds no settings. They follow a #.
      </p>{/if}
    <p class="note">
      A list, as in <code>0.1,0.5,1</code>, or a range, as in <code>0.05:1:10</code>, sweeps a
      setting. Two can be swept at once.
      <button class="inline" onclick={() => address.open("")}>
        Go back to the paper’s settings.
      </button>
    </p>
    <Settings />
  {/if}
</dialog>

<style>
  dialog {
    width: min(27rem, 100vw);
    max-width: none;
    height: 100dvh;
    max-height: none;
    margin: 0 0 0 auto;
    padding: 0 1.1rem 2rem;
    border: 0;
    background: var(--card);
    color: inherit;
    box-shadow: 0 0 40px #0004;
    overscroll-behavior: contain;
    scroll-padding-top: 6rem;
  }

  .top {
    position: sticky;
    top: 0;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
    padding: 0.65rem 0;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }

  h2 {
    margin-right: auto;
    font-size: 1.15rem;
  }

  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.5rem;
    margin: 0.9rem 0;
  }

  @media (width < 26rem) {
    .word {
      display: none;
    }
  }
</style>
