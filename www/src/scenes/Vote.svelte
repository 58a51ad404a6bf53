<!-- @component One bar, divided among the question's classes. -->
<script lang="ts">
  import { classColour, tint } from "../draw/palette.js";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";

  /** A part's name fits inside it from this share on. */
  const NAMED = 0.2;
  const { shares }: { shares: number[] } = $props();
  const { lab, address, theme } = getApp();
  const { classes } = $derived(lab.scenes.questions[address.reading.live.question]);
  const parts = $derived(
    shares
      .map((share, label) => ({ share, label, name: classes[label] }))
      .filter((p) => p.share > 0),
  );
</script>

<div role="img" aria-label={parts.map(({ share, name }) => `${name} ${percent(share)}`).join(", ")}>
  {#each parts as { share, label, name } (label)}
    <span
      title="{name} {percent(share)}"
      style:flex-grow={share}
      style:background={tint(theme.palette, label, 0.3)}
      style:border-color={classColour(theme.palette, label)}
    >
      {#if share >= NAMED}{name}{/if}
      {#if share >= 2 * NAMED}<b>{percent(share)}</b>{/if}
    </span>
  {/each}
</div>

<style>
  div {
    display: flex;
    gap: 1px;
    height: 1.5rem;
    overflow: hidden;
    border-radius: 0.3rem;
  }

  span {
    flex-basis: 0;
    overflow: hidden;
    border-bottom: 3px solid;
    font-size: 0.78rem;
    line-height: 1.35rem;
    text-align: center;
    white-space: nowrap;
  }
</style>
