<!-- @component A QR code of a link, as large as its place and the window allow. -->
<script lang="ts">
  import { encode } from "uqr";

  const { url }: { url: string } = $props();
  const code = $derived(encode(url, { ecc: "L", border: 4 }));
  const squares = $derived(
    code.data
      .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x},${y}h1v1h-1z` : "")))
      .join(""),
  );
  let place = $state<HTMLElement>();
  let width = $state(0);
  /** The share of its place that gives each module a whole number of pixels. Uneven ones scan badly. */
  const share = $derived.by(() => {
    const pixels = width && (place?.getBoundingClientRect().width ?? 0) * devicePixelRatio;
    return (Math.floor(pixels / code.size + 0.01) * code.size) / pixels || 1;
  });
</script>

<div style:--modules={code.size} bind:this={place} bind:clientWidth={width}>
  <!-- Scanners expect dark on light, whatever the theme. -->
  <svg
    viewBox="0 0 {code.size} {code.size}"
    role="img"
    aria-label="A QR code of the link"
    shape-rendering="crispEdges"
    style:width="{100 * share}%"
  >
    <rect width={code.size} height={code.size} fill="#fff" />
    <path d={squares} fill="#000" />
  </svg>
</div>

<style>
  /* The dialog's title and margins take 8rem of the window's height. Presenting zooms the page. */
  div {
    --wanted: max(13rem, var(--modules) * var(--module-size, 4px));

    width: min(100%, var(--wanted), 100dvh / var(--zoom, 1) - 8rem);
    min-width: 0;
    margin: 0 auto;
  }

  svg {
    display: block;
    margin: 0 auto;
  }
</style>
