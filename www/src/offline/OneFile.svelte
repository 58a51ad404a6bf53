<!-- @component The offer of the whole lab as one file. -->
<script lang="ts">
  const isThisCopy = import.meta.env.MODE === "one-file";
</script>

{#if isThisCopy}
  This copy is one file, which needs no network and trains on the CPU.
{:else}
  For a USB stick, <a href="zero-shot-lab.html" download>download the lab as one file</a>.
{/if}
