<!-- @component Asks for a saved copy of work that only the browser's storage holds. -->
<script lang="ts">
  /** `action` finishes the sentence, as in "save your answers". */
  const { action, isStored }: { action: string; isStored: boolean } = $props();
</script>

{#if isStored}
  <p class="note">
    <b>To be safe, {action}.</b> The only copy is in this browser, which may erase it. Safari does so
    after seven days without a visit.
  </p>
{:else}
  <p class="problem" role="alert">
    This browser cannot store your work, so {action} before you leave.
  </p>
{/if}
