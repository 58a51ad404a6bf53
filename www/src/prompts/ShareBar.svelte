<!-- @component A bar that is filled to a share. The text beside it gives the number. -->
<script lang="ts">
  import { getApp } from "../state/app.js";

  const { share, colour }: { share: number | undefined; colour: string } = $props();
  const { theme } = getApp();
</script>

<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
  <rect width="1" height="1" fill={theme.palette.line} />
  <rect width={share || 0} height="1" fill={colour} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: 0.6rem;
    border-radius: 0.2rem;
  }
</style>
