<!-- @component Captions, each in the colour of its vote. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { probabilityColours, positionOf } from "./palette.js";
  import { shapes } from "./plane.js";

  interface Props {
    votes: number[];
    /** Where the caption at a position is drawn. */
    place: (position: number) => [number, number];
    radius: number;
  }

  const { votes, place, radius }: Props = $props();
  const { address, theme } = getApp();
  const SHADES = 24;
  const classes = $derived(address.reading.classes);
  const colour = $derived(probabilityColours(theme.palette, classes));

  /** One path for each shade redraws far faster than one element for each caption. */
  const paths = $derived.by(() => {
    const shades = Array.from({ length: SHADES + 1 }, (): [number, number][] => []);
    votes.forEach((vote, position) =>
      shades[Math.round(positionOf(vote, classes) * SHADES)]?.push(place(position)),
    );
    return shades.map((pixels) => shapes(0, pixels, radius));
  });
</script>

{#each paths as d, shade (shade)}<path {d} fill={colour(shade / SHADES)} />{/each}
