<!-- @component The spectrum of the scenes. Each trait's name stands over the first pattern that depends on it. -->
<script lang="ts">
  import type { Pattern } from "zeroshot-lab";
  import Card from "../draw/Card.svelte";
  import Label from "../draw/Label.svelte";
  import { getApp } from "../state/app.js";
  import { short } from "../words.js";
  import { traitNames } from "./traits.js";

  const { patterns, kept }: { patterns: Pattern[]; kept: number } = $props();
  const { address, theme } = getApp();
  const [HEIGHT, TOP, BOTTOM] = [104, 20, 18];
  /** The width of an average letter, in pixels. */
  const LETTER = 6.2;

  let width = $state(0);
  const slot = $derived(width / Math.max(16, patterns.length));
  const y = (strength: number): number => HEIGHT - BOTTOM - strength * (HEIGHT - TOP - BOTTOM);
  const labels = $derived.by(() => {
    let last = { end: 0, y: 0 };
    return patterns.flatMap(({ traits, strength }, position) => {
      const earlier = patterns.slice(0, position).flatMap((pattern) => pattern.traits);
      const added = traits.filter((trait) => !earlier.includes(trait));
      const text = `↓ ${traitNames(added)}`;
      const x = Math.max(0, (position + 0.5) * slot - 4);
      const top = y(strength) - 5;
      const overlaps = x < last.end && top < last.y + 12;
      if (added.length === 0 || overlaps || x + LETTER * text.length > width) return [];
      last = { end: x + LETTER * text.length, y: top };
      return [{ text, x, y: top }];
    });
  });

  function choose({ offsetX }: MouseEvent): void {
    address.edit({
      rank: 2 + Math.max(0, Math.min(patterns.length - 1, Math.floor(offsetX / slot))),
    });
  }
</script>

<Card
  title="The spectrum: every pattern, from strong to weak"
  name="the-spectrum"
  isLive
  keys={[]}
  details={[`The darker bars are the ${kept} that are kept.`]}
  table={() => [
    ["pattern", "strength", "traits"],
    ...patterns.map(({ strength, traits }, i) => [i + 1, strength, traits.join(" ")]),
  ]}
>
  <!-- A click is a shortcut for the slider above, which the keyboard can reach. -->
  <div role="presentation" onclick={choose} bind:clientWidth={width}>
    <svg
      {width}
      height={HEIGHT}
      font-size="11.5"
      role="img"
      aria-label="{patterns.length} patterns, with strengths from {short(
        patterns[0]?.strength ?? 0,
      )} down to {short(patterns.at(-1)?.strength ?? 0)}. The first {kept} are kept."
    >
      {#each patterns as { strength }, i (i)}
        <rect
          x={(i + 0.1) * slot}
          y={y(strength)}
          width={0.8 * slot}
          height={y(0) - y(strength)}
          fill={theme.palette[i + 1 === kept ? "ink" : i < kept ? "indirect" : "edge"]}
        />
      {/each}
      {#each labels as { text, x, y } (text)}
        <Label {x} {y} {text} anchor="start" colour={theme.palette.ink} />
      {/each}
      {#if kept > 0}<Label
          x={0}
          y={HEIGHT - 4}
          text="kept"
          anchor="start"
          colour={theme.palette.indirect}
        />{/if}
      {#if kept < patterns.length}<Label
          x={width}
          y={HEIGHT - 4}
          text="dropped"
          anchor="end"
        />{/if}
    </svg>
  </div>
</Card>

<style>
  div {
    contain: inline-size;
    cursor: pointer;
  }

  svg {
    display: block;
    pointer-events: none;
  }
</style>
