<!-- @component The borders between a predictor's regions. -->
<script lang="ts">
  import type { Field } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import type { Key } from "./keys.js";
  import type { Plane } from "./plane.js";

  const { plane, regions, key }: { plane: Plane; regions: Field[]; key: Key } = $props();
  const { theme } = getApp();
  // Each border belongs to two regions, so the first region's outline can be skipped.
  const outlines = $derived(regions.slice(1).map((region) => plane.contour(region, 0)));
</script>

<g fill="none" stroke-width={regions.length > 2 ? 1.6 : 2.2} stroke-linejoin="round">
  {#each outlines as d, position (position)}
    <!-- A shared border is drawn twice. Erasing the first keeps the gaps between its dashes. -->
    {#if position > 0 && key.dash !== "none"}<path {d} stroke={theme.palette.card} />{/if}
    <path {d} stroke={key.colour} stroke-dasharray={key.dash} />
  {/each}
</g>
