<!-- @component A square drawing that fills the available width. Its unit is a pixel, so text keeps its size. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { getApp } from "../state/app.js";
  import { Plane } from "./plane.js";

  interface Props {
    extent: number;
    /** A description for screen readers. */
    label: string;
    /** Text that is shown instead of the drawing. */
    message?: string;
    /** The least height in pixels. It can make the drawing taller than it is wide. */
    minHeight?: number;
    children: Snippet<[Plane]>;
  }

  const { extent, label, message, minHeight = 0, children }: Props = $props();
  const { theme } = getApp();
  let size = $state(0);
  const height = $derived(Math.max(size, minHeight));
</script>

<div class="square" style:min-height="{minHeight}px" bind:clientWidth={size}>
  <svg viewBox="0 0 {size} {height}" font-size="11" role="img" aria-label={label}>
    {#if size > 0 && !message}{@render children(new Plane(size, extent))}{/if}
    <rect width={size} {height} fill="none" stroke={theme.palette.line} stroke-width="2" />
  </svg>
  {#if message}<p><span data-export="text">{message}</span></p>{/if}
</div>

<style>
  div {
    position: relative;
    width: 100%;
    aspect-ratio: 1;
    /* Containment lets the browser redraw one panel without laying out the others. */
    contain: strict;
    will-change: transform;
  }

  svg,
  p {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  p {
    display: grid;
    place-content: center;
    padding: 1rem;
    color: var(--muted);
    text-align: center;
  }
</style>
