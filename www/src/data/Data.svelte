<!-- @component The screen that asks how much data zero-shot prediction needs. -->
<script lang="ts">
  import Worlds from "../shell/Worlds.svelte";
  import { getApp } from "../state/app.js";
  import Circle from "./Circle.svelte";
  import Learning from "./Learning.svelte";

  const { address } = getApp();
</script>

<Worlds screen="data" question="How much data does it need?" />
{#if address.reading.abilities.has_known_rates}<Circle />{:else}<Learning />{/if}
