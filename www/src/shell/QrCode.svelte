<script lang="ts">
  import { encode } from "uqr";

  const { url, size }: { url: string; size: string } = $props();
  /** The most that any QR code holds. */
  const MAX_BYTES = 2953;

  const code = $derived(
    new TextEncoder().encode(url).length <= MAX_BYTES
      ? encode(url, { ecc: "L", border: 4 })
      : undefined,
  );
  const squares = $derived(
    code?.data
      .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x},${y}h1v1h-1z` : "")))
      .join(""),
  );
</script>

{#if code}
  <!-- Scanners expect dark on light, whatever the theme. -->
  <svg
    viewBox="0 0 {code.size} {code.size}"
    role="img"
    aria-label="A QR code of the link"
    shape-rendering="crispEdges"
    style:width="min(100%, max({size}, {3 * code.size}px))"
  >
    <rect width={code.size} height={code.size} fill="#fff" />
    <path d={squares} fill="#000" />
  </svg>
{:else}
  <p class="note">
    This link is too long for a QR code, which holds at most {MAX_BYTES} characters.
  </p>
{/if}

<style>
  svg {
    display: block;
    margin: 0 auto;
  }
</style>
