<!-- @component One set's best and worst prompts and classes, and its most common mistakes. -->
<script lang="ts">
  import type { ImageResults, Report } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { getApp } from "../../state/app.js";
  import { clipped, counted, percent } from "../../words.js";
  import Abstention from "./Abstention.svelte";
  import { type Gallery, ofClass, ofConfusion } from "./galleries.js";
  import Groups from "./Groups.svelte";
  import { className, setKey, shortened } from "./looks.js";
  import Ranked, { type Item } from "./Ranked.svelte";

  interface Props {
    report: Report;
    images: ImageResults;
    onshow: (gallery: Gallery) => void;
  }

  const { report, images, onshow }: Props = $props();
  const { theme } = getApp();
  const MERITS = {
    top1: "The bars show top-1 accuracy with each template alone.",
    margin:
      "The bars show each prompt’s mean cosine with its class’s images, minus its mean cosine with the images of the nearest other class.",
  };
  const RECALL =
    "The bars show recall: the share of a class’s images that are classified correctly.";
  const CONFUSIONS =
    "The bars count the images of the first class that were predicted to be the second.";
  const NO_MISTAKES = "Every image is classified correctly.";

  let chosen = $state(0);
  const set = $derived(report.sets[chosen] ?? report.sets[0]);
  const ofSet = $derived(
    `Prompt set: ${set?.name}. ${counted(report.understood.images, "image")}.`,
  );
  const colour = $derived(setKey(theme.palette, chosen, "").colour);
  const nameOf = (position: number): string => report.understood.classes[position] ?? "";
  const labelOf = (position: number): string => className(report, position);
  const shown = $derived({ report, images, set: chosen < report.sets.length ? chosen : 0 });

  function ends(items: Item[]): string {
    const [best, worst] = [items[0], items.at(-1)];
    return `On these images, the values run from ${best?.text} (${best?.label}) down to ${worst?.text} (${worst?.label}).`;
  }
</script>

<div class="row part">
  <h2>Where the classifier is right and wrong</h2>
  {#if report.sets.length > 1}
    <select aria-label="The set to look at" bind:value={chosen}>
      {#each report.sets as { name }, at (at)}<option value={at}>{shortened(name)}</option>{/each}
    </select>
  {/if}
</div>
{#if set}
  {const classes = $derived(
    set.classes.map((score) => ({
      label: labelOf(score.class),
      value: score.recall,
      text: percent(score.recall),
      open: () => onshow(ofClass(shown, score.class)),
    })),
  )}
  {const confusions = $derived(
    set.confusions.map((cell) => ({
      label: `${labelOf(cell.class)} → ${labelOf(cell.predicted)}`,
      value: cell.images,
      text: String(cell.images),
      open: () => onshow(ofConfusion(shown, cell.class, cell.predicted)),
    })),
  )}
  <div class="halves">
    {#if set.prompts}
      {const { merit, count, ranked } = $derived(set.prompts)}
      {const prompts = $derived(
        ranked.map(({ text, value, class: own }) => ({
          label: own === undefined ? text : `${clipped(labelOf(own), 16)}: ${text}`,
          value,
          text: merit === "top1" ? percent(value, 1) : value.toFixed(3),
        })),
      )}
      {const measure = $derived(MERITS[merit])}
      <Card
        title="Best and worst prompts"
        keys={[]}
        canEmbed={false}
        details={[ofSet, measure, `${count.toLocaleString("en")} prompts were ranked.`]}
        summary={() => ends(prompts)}
        table={() => [
          ["set", "prompt", "class", merit],
          ...ranked.map(({ text, value, class: own }) => [
            set.name,
            text,
            own === undefined ? "all" : nameOf(own),
            value,
          ]),
        ]}
      >
        <Ranked items={prompts} {count} {colour} full={merit === "top1" ? 1 : undefined} />
        {#snippet notes()}
          <p class="note last">
            {measure} The prompts were ranked on these same images, so the best ones look better than
            they really are.
          </p>
        {/snippet}
      </Card>
    {/if}
    <Card
      title="Best and worst classes"
      keys={[]}
      canEmbed={false}
      details={[ofSet, RECALL]}
      summary={() => ends(classes)}
      table={() => [
        ["set", "class", "images", "recall"],
        ...set.classes.map((score) => [set.name, nameOf(score.class), score.images, score.recall]),
      ]}
    >
      <Ranked items={classes} {colour} full={1} />
      {#snippet notes()}<p class="note last">
          {RECALL} Select a class to see its images.
        </p>{/snippet}
    </Card>
    <Card
      title="Most common confusions"
      keys={[]}
      canEmbed={false}
      details={[ofSet, CONFUSIONS]}
      summary={() =>
        confusions[0]
          ? `The most common is ${confusions[0].label}, with ${counted(confusions[0].value, "image")}.`
          : NO_MISTAKES}
      table={() => [
        ["set", "class", "taken_for", "images"],
        ...set.confusions.map((cell) => [
          set.name,
          nameOf(cell.class),
          nameOf(cell.predicted),
          cell.images,
        ]),
      ]}
    >
      {#if confusions.length > 0}<Ranked items={confusions} {colour} isTopOnly />{:else}<p>
          {NO_MISTAKES}
        </p>{/if}
      {#snippet notes()}<p class="note last">
          {CONFUSIONS} Select one to see its images.
        </p>{/snippet}
    </Card>
  </div>
  <div class="halves">
    <Abstention {set} {colour} />
    {#if set.groups}<Groups groups={set.groups} {shown} {colour} {onshow} />{/if}
  </div>
{/if}

<style>
  select {
    max-width: 100%;
  }

  .part {
    margin-top: 0.9rem;
  }
</style>
