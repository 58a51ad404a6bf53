<!-- @component The plane of captions, shaded by their votes, with the captions of the chosen image. -->
<script lang="ts">
  import Card from "../draw/Card.svelte";
  import Dots from "../draw/Dots.svelte";
  import { MARKS, classKeys } from "../draw/keys.js";
  import { probabilityAt, paleProbabilityColours } from "../draw/palette.js";
  import Square from "../draw/Square.svelte";
  import Votes from "../draw/Votes.svelte";
  import { getApp } from "../state/app.js";
  import type { World } from "../state/world.svelte.js";
  import { CLASSES } from "../words.js";
  import { dotRows, fieldRows, planeTable } from "../draw/tables.js";

  const { world }: { world: World } = $props();
  const { address, theme } = getApp();
  const LEVELS = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95];

  const scene = $derived(world.scene.value);
  const probe = $derived(world.probe.value);
  const extent = $derived(scene?.captions.extent ?? 1);
  const classes = $derived(address.reading.classes);
  const paleColour = $derived(paleProbabilityColours(theme.palette, classes));
  const cloud = $derived(probe?.cloud.map((at, i) => ({ at, label: probe.votes[i] ?? 0 })) ?? []);
</script>

<Card
  title="Captions"
  isLive
  keys={[
    ...classKeys(theme.palette, classes),
    {
      label: "likely captions",
      colour: theme.palette.ink,
      mark: MARKS.circle,
      isHollow: true,
    },
    { label: `votes for ${CLASSES[1]}`, colour: paleColour(1), mark: MARKS.band, opacity: 1 },
  ]}
  table={() =>
    planeTable(
      dotRows("caption", scene?.captions.dots),
      dotRows("cloud", cloud),
      fieldRows("prompt_posterior", scene?.prompt_posterior, extent),
    )}
>
  <Square
    {extent}
    label="The captions of each class, and the likely captions of the selected image"
    message={world.scene.error}
  >
    {#snippet children(plane)}
      {#if scene}
        <rect width={plane.size} height={plane.size} fill={paleColour(0)} />
        {#each LEVELS as level (level)}
          <path
            d={plane.contour(scene.prompt_posterior, probabilityAt(level, classes))}
            fill={paleColour(level + 0.05)}
          />
        {/each}
        <Dots {plane} dots={scene.captions.dots} opacity={0.25} />
      {/if}
      <g stroke={theme.palette.ink} stroke-width={plane.size / 400}>
        {#if probe}<Votes
            votes={probe.votes}
            place={(i) => plane.pixel(probe.cloud[i] ?? probe.image)}
            radius={1.3 + plane.size / 130}
          />{/if}
      </g>
    {/snippet}
  </Square>
  {#snippet notes()}
    <p class="note">
      A caption’s vote, shown as colour, is the probability that it describes a {CLASSES[1]}. The
      average vote of the selected image’s likely captions is the
      <b style:color="var(--indirect)">indirect</b> answer.
    </p>
  {/snippet}
</Card>
