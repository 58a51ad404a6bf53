<!-- @component A model's answers for some scenes: every animal in every place, with the other traits varied. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Card from "../draw/Card.svelte";
  import Wall from "../scenes/Wall.svelte";
  import { QUESTIONS, sceneWith } from "../scenes/words.js";
  import { getApp } from "../state/app.js";

  interface Props {
    /** The name by which links point at the card. */
    name: string;
    /** The model's class for each of the lab's scenes. */
    answers: number[] | undefined;
    isStale: boolean;
    details: string[];
    notes: Snippet;
  }

  const { name, answers, isStale, details, notes }: Props = $props();
  const { lab, address } = getApp();
  /** A scene's five digits are its animal, place, time, count and direction. The first eight are at home. */
  const SCENES =
    "00001 11110 22010 33101 00110 11001 22101 33010 01011 12100 23000 30111 02100 13011 20111 31000 03101 21010"
      .split(" ")
      .map((digits) => sceneWith(lab, [...digits].map(Number)));

  const { question } = $derived(address.reading.live);
  const { classes, labels } = $derived(lab.scenes.questions[question]);
  let width = $state(0);
</script>

<Card
  title="The model’s answers: {QUESTIONS[question]}"
  {name}
  {details}
  {notes}
  isLive
  keys={[]}
  table={() => [
    ["scene", "class", "answer"],
    ...lab.scenes.scenes.map(({ description }, scene) => [
      description,
      classes[labels[scene] ?? -1] ?? null,
      classes[answers?.[scene] ?? -1] ?? null,
    ]),
  ]}
>
  <div class={{ stale: isStale }} bind:clientWidth={width}>
    {#if width < 480}
      <Wall scenes={SCENES.slice(0, 16)} columns={4} {answers} />
    {:else}
      <Wall scenes={SCENES} columns={6} {answers} />
    {/if}
  </div>
</Card>
