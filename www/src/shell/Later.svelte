<!-- @component A part of the page that is downloaded only once it is shown. -->
<script lang="ts">
  import type { Component } from "svelte";
  import { messageOf } from "../words.js";

  const { load }: { load: () => Promise<{ default: Component }> } = $props();
</script>

{#await load()}
  <p class="note part">Loading…</p>
{:then { default: Part }}
  <Part />
{:catch error}
  <p class="problem" role="alert">
    This part could not be loaded ({messageOf(error)}). Check the connection, and reload the page.
  </p>
{/await}
