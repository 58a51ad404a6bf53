<!-- @component One set's best and worst prompts and classes, and its commonest mistakes. -->
<script lang="ts">
  import type { Report } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { getApp } from "../../state/app.js";
  import { clipped, percent } from "../../words.js";
  import { setKey } from "./looks.js";
  import Ranked, { type Item } from "./Ranked.svelte";

  const { report }: { report: Report } = $props();
  const { theme } = getApp();
  const SHOWN_CONFUSIONS = 11;

  let chosen = $state(0);
  const set = $derived(report.sets[chosen] ?? report.sets[0]);
  const colour = $derived(setKey(theme.palette, chosen, "").colour);
  const nameOf = (position: number): string => report.understood.classes[position] ?? "";
  /** A bare number would read as a count. */
  const labelOf = (position: number): string =>
    nameOf(position) === String(position) ? `class ${position}` : nameOf(position);

  function ends(items: Item[]): string {
    const [best, worst] = [items[0], items.at(-1)];
    return `The best is ${best?.label}, at ${best?.text}. The worst is ${worst?.label}, at ${worst?.text}.`;
  }
</script>

<div class="row part">
  <h2>Where it goes right and wrong</h2>
  {#if report.sets.length > 1}
    <select aria-label="The set to look at" bind:value={chosen}>
      {#each report.sets as { name }, at (at)}<option value={at}>{clipped(name, 30)}</option>{/each}
    </select>
  {/if}
</div>
{#if set}
  {const classes = $derived(
    set.classes.map((score) => ({
      label: labelOf(score.class),
      value: score.recall,
      text: percent(score.recall),
    })),
  )}
  {const confusions = $derived(
    set.confusions.slice(0, SHOWN_CONFUSIONS).map((cell) => ({
      label: `${labelOf(cell.class)} → ${labelOf(cell.predicted)}`,
      value: cell.images,
      text: String(cell.images),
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
      <Card
        title="Best and worst prompts"
        keys={[]}
        summary={() => ends(prompts)}
        table={() => [
          ["prompt", "class", merit],
          ...ranked.map(({ text, value, class: own }) => [
            text,
            own === undefined ? "all" : nameOf(own),
            value,
          ]),
        ]}
      >
        <Ranked items={prompts} {count} {colour} full={merit === "top1" ? 1 : undefined} />
        {#snippet notes()}
          <p class="note last">
            {merit === "top1"
              ? "Top-1 accuracy with each template alone."
              : "Each prompt’s mean cosine with its class’s images, less that with the nearest other class’s."}
            The best were picked on these images, so they flatter themselves.
          </p>
        {/snippet}
      </Card>
    {/if}
    <Card
      title="Best and worst classes"
      keys={[]}
      summary={() => ends(classes)}
      table={() => [
        ["class", "images", "recall"],
        ...set.classes.map((score) => [nameOf(score.class), score.images, score.recall]),
      ]}
    >
      <Ranked items={classes} {colour} full={1} />
      {#snippet notes()}<p class="note last">
          Recall: the share of a class’s images that are named right.
        </p>{/snippet}
    </Card>
    <Card
      title="Commonest confusions"
      keys={[]}
      summary={() =>
        `The commonest is ${confusions[0]?.label}, with ${confusions[0]?.text} of the images.`}
      table={() => [
        ["class", "taken_for", "images"],
        ...set.confusions.map((cell) => [nameOf(cell.class), nameOf(cell.predicted), cell.images]),
      ]}
    >
      {#if confusions.length > 0}<Ranked items={confusions} {colour} />{:else}<p>
          Every image is named right.
        </p>{/if}
      {#snippet notes()}<p class="note last">
          How many images of one class → were taken for another.
        </p>{/snippet}
    </Card>
  </div>
{/if}

<style>
  .part {
    margin-top: 0.9rem;
  }
</style>
