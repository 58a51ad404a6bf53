<script lang="ts">
  import type { Key } from "./keys.js";

  const { key }: { key: Key } = $props();
  const box = $derived(key.dash || key.opacity ? [0, 22] : [5, 12]);
</script>

<svg width={box[1]} height="14" viewBox="{box[0]} 0 {box[1]} 14" aria-hidden="true">
  <g opacity={key.opacity} stroke={key.colour}>
    {#if key.dash}<path d="M0,7h22" stroke-width="2" stroke-dasharray={key.dash} />{/if}
    {#if key.mark}
      <path
        d={key.mark}
        fill={key.isHollow ? "none" : key.colour}
        stroke-width={key.isHollow ? 1.4 : 0}
      />
    {/if}
  </g>
</svg>

<style>
  svg {
    flex: none;
  }
</style>
