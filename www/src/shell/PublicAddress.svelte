<!-- @component Warns that this copy has no public address, and lets the reader give one. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { messageOf } from "../words.js";

  const { home } = getApp();
  let typed = $state(home.isPublic ? home.address : "");
  let error = $state<string>();

  function choose(event: Event, text = typed): void {
    event.preventDefault();
    try {
      home.choose(text);
      [typed, error] = [text, undefined];
    } catch (cause) {
      error = messageOf(cause);
    }
  }
</script>

{#if !home.isPublic}
  <p role="alert">
    <b class="problem">No public address is set, so this link will not open on other devices.</b>
    Other people can paste it under Settings in their own copy of the lab. If the lab is on the web, enter
    its address here:
  </p>
{/if}
{#if home.isAsked}
  <form class="field" onsubmit={choose}>
    <input
      type="text"
      inputmode="url"
      aria-label="The lab’s public address"
      placeholder="https://example.org/lab/"
      bind:value={typed}
    />
    <span>
      <button>Use it</button>
      {#if home.isPublic}<button type="button" onclick={(event) => choose(event, "")}>
          Clear
        </button>{/if}
    </span>
  </form>
  {#if error}<p class="problem" role="alert">{error}</p>{/if}
{/if}
