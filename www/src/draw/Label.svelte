<!-- @component Text on a drawing, with a halo that keeps it readable over marks. -->
<script lang="ts">
  import { getApp } from "../state/app.js";

  interface Props {
    x: number;
    y: number;
    text: string;
    colour?: string;
    anchor?: "start" | "middle" | "end";
  }

  const { x, y, text, colour, anchor = "middle" }: Props = $props();
  const { theme } = getApp();
</script>

<text
  {x}
  {y}
  text-anchor={anchor}
  font-weight="560"
  fill={colour ?? theme.palette.muted}
  stroke={theme.palette.card}
  stroke-width="3.5"
  stroke-linejoin="round"
  paint-order="stroke"
>
  {text}
</text>
