<!-- @component Asks for a saved copy of work that only the browser's storage holds. -->
<script lang="ts">
  /** `action` finishes the sentence, as in "save your answers". */
  const { action, isStored }: { action: string; isStored: boolean } = $props();
</script>

{#if isStored}
  <p class="note">
    <b>To be safe, {action}.</b> Only this browser has a copy, and it may erase that. Safari does so after
    seven days without a visit.
  </p>
{:else}
  <p class="problem" role="alert">This browser stores nothing, so {action} before you leave.</p>
{/if}
