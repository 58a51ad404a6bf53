<!-- @component A part of the page that is downloaded only once it is shown. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from "svelte";
  import { messageOf } from "../words.js";

  interface Own {
    load: () => Promise<{ default: Component<Props> }>;
    props?: Props;
    /** Whether it takes no room while it loads. */
    isQuiet?: boolean;
  }

  const { load, props = {} as Props, isQuiet = false }: Own = $props();
</script>

{#await load()}
  {#if !isQuiet}<p class="note part" aria-busy="true">Loading…</p>{/if}
{:then { default: Part }}
  <Part {...props} />
{:catch error}
  <p class="problem" role="alert">
    This part could not be loaded ({messageOf(error)}). Check the connection, and
    <!-- A browser never retries a module that failed to load, so only a reload helps. -->
    <button class="inline" onclick={() => location.reload()}>reload the page</button>. Your settings
    will be kept, because they are part of the page’s address.
  </p>
{/await}
