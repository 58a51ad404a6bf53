<!-- @component One emoji picture. A mistake has a red frame, and a picture of no class a dashed one. -->
<script lang="ts">
  import { getApp } from "../../state/app.js";
  import type { Outcome } from "./pictures.js";
  import type { Sheet } from "./sheet.js";

  interface Props {
    sheet: Sheet;
    tile: number;
    title?: string;
    outcome?: Outcome;
  }

  const { sheet, tile, title, outcome = "right" }: Props = $props();
  const { theme } = getApp();
</script>

<svg width="32" height="32" aria-hidden="true">
  {#if title}<title>{title}</title>{/if}
  <image href={sheet.url(tile)} width="32" height="32" />
  {#if outcome !== "right"}
    <rect
      x="1"
      y="1"
      width="30"
      height="30"
      rx="3"
      fill="none"
      stroke={outcome === "wrong" ? theme.palette.alarm : theme.palette.muted}
      stroke-width="2"
      stroke-dasharray={outcome === "wrong" ? "none" : "3 3"}
    />
  {/if}
</svg>

<style>
  svg {
    display: block;
    flex: none;
    border-radius: 4px;
    forced-color-adjust: none;
  }
</style>
