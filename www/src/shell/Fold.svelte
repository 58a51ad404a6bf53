<!--
  @component A part of a screen that waits behind its title. Its content is computed only while it is
  open, or while a lesson might point at it. An embedded frame shows the content without the title.
-->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import { getApp } from "../state/app.js";

  interface Props {
    title: string;
    /** A few words on what is inside. */
    hint?: string;
    /** Whether the link's settings concern the content. The fold then opens by itself. */
    isNeeded?: boolean;
    children: Snippet;
  }

  const { title, hint, isNeeded = false, children }: Props = $props();
  const { address } = getApp();
  const { mode, lesson } = $derived(address.pageOptions);
  let isOpen = $state(untrack(() => isNeeded));

  $effect(() => {
    if (isNeeded) isOpen = true;
  });
</script>

{#if mode === "embed"}
  {@render children()}
{:else}
  <details class="fold" bind:open={isOpen}>
    <summary><b>{title}</b> <span class="note">{hint}</span></summary>
    {#if isOpen || lesson || mode === "edit"}<div class="stack">{@render children()}</div>{/if}
  </details>
{/if}

<style>
  details {
    border-top: 1px solid var(--line);
  }

  summary {
    padding: 0.6rem 0.1rem;
  }

  b {
    margin-right: 0.4rem;
    font-size: 1rem;
  }

  div {
    padding-bottom: 0.9rem;
  }
</style>
