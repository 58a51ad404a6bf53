<!-- @component The prompts among the captions, shaded by their votes. Dragging shifts and spreads them. -->
<script lang="ts">
  import type { PromptScene } from "zeroshot-lab";
  import Borders from "../draw/Borders.svelte";
  import Card from "../draw/Card.svelte";
  import Dots from "../draw/Dots.svelte";
  import { type Key, classKeys } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import Pad from "../draw/Pad.svelte";
  import { classColour, tint } from "../draw/palette.js";
  import Square from "../draw/Square.svelte";
  import { dotRows, fieldRows, planeTable } from "../draw/tables.js";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { RANGES, moved, placement } from "./placement.js";

  const { scene: answer }: { scene: Answer<PromptScene> } = $props();
  const { address, theme } = getApp();
  /** The contour levels, as fractions of the way from an even vote to a certain one. */
  const LEVELS = [0.15, 0.4, 0.7, 0.9];
  /** A drag over the whole height multiplies the spread by this. */
  const STRETCH = 8;
  /** A sideways drag may stray this share of the height before it changes the spread. */
  const SLACK = 0.05;

  const live = $derived(address.reading.live);
  const scene = $derived(answer.value);
  const extent = $derived(scene?.captions.extent ?? 1);
  const { prompt_shift, prompt_spread } = $derived(placement(live));
  const byPrompts: Key = $derived({
    label: "prompts’ border",
    colour: theme.palette.indirect,
    dash: "6 3",
  });
  const byCaptions: Key = $derived({
    label: "captions’ border",
    colour: theme.palette.ink,
    dash: "none",
  });
  let hasMoved = $state(false);

  function grab([left, bottom]: [number, number]): (place: [number, number]) => void {
    const start = placement(live);
    let isMoving = false;
    return ([right, up]) => {
      isMoving ||= Math.hypot(right - left, up - bottom) > 0.01;
      if (!isMoving) return;
      const rise = Math.sign(up - bottom) * Math.max(0, Math.abs(up - bottom) - SLACK);
      move({
        prompt_shift:
          start.prompt_shift - (2 * extent * (right - left)) / (scene?.shift_length ?? 1),
        prompt_spread: start.prompt_spread * STRETCH ** rise,
      });
    };
  }

  function move(to: Parameters<typeof moved>[1]): void {
    address.slide(moved(live, to));
    hasMoved = true;
  }
</script>

<Card
  title="Prompts"
  isLive
  keys={[...classKeys(theme.palette, live.classes), byPrompts, byCaptions]}
  table={() =>
    planeTable(
      dotRows("caption", scene?.captions.dots),
      dotRows("prompt", scene?.prompts),
      ...(scene?.votes ?? []).map((field, label) => fieldRows(`vote_${label}`, field, extent)),
    )}
>
  <Pad
    label="The prompts. Left and right arrows shift them, and up and down spread them."
    value={[
      0.5 - prompt_shift / (2 * RANGES.prompt_shift[1]),
      `shift ${prompt_shift}, spread ${prompt_spread}`,
    ]}
    {grab}
    nudge={([right, up]) =>
      move({ prompt_shift: prompt_shift - 0.1 * right, prompt_spread: prompt_spread + 0.04 * up })}
  >
    <Square
      {extent}
      label="The prompts among the captions, and the class that the prompts suggest at each place"
      message={answer.error}
    >
      {#snippet children(plane)}
        {#if scene}
          {const even = $derived(1 / scene.votes.length)}
          {#each LEVELS as level, step (level)}
            {#each scene.votes as field, label (label)}
              <path
                d={plane.contour(field, even + (1 - even) * level)}
                fill={tint(theme.palette, label, 0.06 * (step + 1))}
              />
            {/each}
          {/each}
          <Dots {plane} dots={scene.captions.dots} opacity={0.35} scale={0.7} />
          <Borders {plane} regions={scene.caption_regions} key={byCaptions} />
          <Borders {plane} regions={scene.prompt_regions} key={byPrompts} />
          {#each scene.rings as { centre, radius }, label (label)}
            <circle
              cx={plane.x(centre)}
              cy={plane.y(centre)}
              r={(radius * plane.scale).toFixed(1)}
              fill="none"
              stroke={classColour(theme.palette, label)}
              stroke-width="1.5"
            />
          {/each}
          <g stroke={theme.palette.ink} stroke-width={plane.size / 350}>
            <Dots {plane} dots={scene.prompts} opacity={1} scale={1.35} />
          </g>
          {#if !hasMoved}
            <Label
              x={plane.size / 2}
              y={plane.size - 9}
              text="drag: ↔ shift, ↕ spread"
              colour={theme.palette.ink}
            />
          {/if}
        {/if}
      {/snippet}
    </Square>
  </Pad>
  {#snippet notes()}
    <p class="note">
      Bold points are prompts, and faint points are real captions. Colour shows which class the
      prompts suggest for a caption there.
    </p>
  {/snippet}
</Card>
