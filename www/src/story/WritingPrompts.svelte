<!-- @component Step 6: the reader's own prompts, and too few prompts against the wrong ones. -->
<script lang="ts">
  import { MARKS } from "../draw/keys.js";
  import ResultChart from "../figure/ResultChart.svelte";
  import { promptsChart } from "../real/prompts-chart.js";
  import Picture from "../scenes/Picture.svelte";
  import { Answer, atRest } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { messageOf, spelled } from "../words.js";
  import Chapter from "./Chapter.svelte";
  import { HOMES } from "./chapters.js";
  import { trainModel } from "./model.svelte.js";
  import Status from "./Status.svelte";

  const { lab, address, panels, theme } = getApp();
  const training = trainModel();
  const live = $derived(address.reading.live);
  const { classes, labels } = $derived(lab.scenes.questions[live.question]);
  const typed = $derived(live.written_prompts.split(";"));
  const read = $derived(training.snapshot.value?.scenes?.prompts);
  let problem = $state<string>();

  const curve = new Answer(
    () => `${address.reading.live_key} ${training.isDone}`,
    async (late) => {
      await atRest(late);
      return training.isDone ? lab.promptCurve(address.reading.link, late) : undefined;
    },
  );
  const lines = $derived(
    (
      [
        ["unbiased", "real captions", theme.palette.ink, "none", MARKS.circle],
        ["chosen", "your prompts", theme.palette.clip, "6 3", MARKS.square],
      ] as const
    ).map(([name, label, colour, dash, mark]) => ({
      look: { label, colour, dash, mark },
      values: (curve.value?.counts ?? []).map((x, i) => {
        return { x, value: curve.value?.[name][i] ?? NaN, count: curve.value?.draws ?? 1 };
      }),
    })),
  );

  function write(prompts: string[]): void {
    const text = prompts.some((each) => each.replaceAll(",", "").trim()) ? prompts.join(";") : "";
    try {
      address.slide({ written_prompts: spelled(text) });
      problem = undefined;
    } catch (error) {
      problem = messageOf(error);
    }
  }

  /** Semicolons separate the classes in a link, so a typed one becomes a comma. */
  function type(label: number, text: string): void {
    write(classes.map((_, k) => (k === label ? text.replaceAll(";", ",") : (typed[k] ?? ""))));
  }
</script>

<Chapter
  heading="Too few prompts, or the wrong prompts?"
  figure={["Your own prompts", "story-prompts"]}
>
  {#snippet before()}
    <p>
      We return to the model whose training captions mostly name the animal. Write prompts for each
      animal, separated by commas. The model averages their embeddings, with no new training. The
      starting prompts name only each animal’s usual habitat.
    </p>
  {/snippet}
  {#snippet after()}
    <p>
      <b>Too few prompts</b> add random error. One real caption may be as vague as “a picture”. Averaging
      more of them reduces this noise, so the solid line rises.
    </p>
    <p>
      <b>The wrong prompts</b> describe a class differently from its real captions. This systematic
      difference is called <b>prompt bias</b>. It happened to help in step 5, but it usually hurts.
      The dashed line samples your prompts. Repeating them cannot remove their bias, but better
      wording can.
    </p>
    <p class="note">
      The picture beside each text box is only an icon for the class. The model knows only these
      words, and ignores all others:
      {lab.scenes.traits.flatMap(([, words]) => words).join(", ")}.
    </p>
  {/snippet}

  <div class="parts">
    <div class="stack" {@attach panels.markControl("Your prompts", "written_prompts")}>
      {#each classes as name, label (name)}
        <div class="prompt">
          <Picture scene={labels.indexOf(label)} isDecorative />
          <input
            type="text"
            aria-label="Prompts for {name}"
            placeholder="Prompts for {name}"
            autocapitalize="off"
            value={typed[label] ?? ""}
            oninput={(event) => type(label, event.currentTarget.value)}
          />
          <p class="note" data-testid="read-{name}">
            {#if read?.[label]?.length === 0}No prompts, so {name} is never predicted.
            {:else if read}Read as: {read[label]?.join(", ")}{/if}
          </p>
        </div>
      {/each}
      <div class="row">
        <button onclick={() => write(classes.map((name) => `a photo of a ${name}`))}>
          Use {live.question === "animal" ? "animal" : "class"} names
        </button>
        {#if live.question === "animal"}
          <button onclick={() => address.edit({ written_prompts: HOMES })}>Use place names</button>
        {/if}
      </div>
      {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    </div>
    <div class="chart">
      <h2 class="visually-hidden">The effect of the number of prompts</h2>
      <ResultChart
        chart={promptsChart("Accuracy as more prompts are sampled", "trained", lines)}
        name="story-prompt-curve"
        keys={lines.map(({ look }) => look)}
        table={() => [
          ["prompts", "prompts_per_class", "mean_accuracy", "draws"],
          ...lines.flatMap(({ look, values }) =>
            values.map(({ x, value, count }) => [look.label, x, value, count]),
          ),
        ]}
        isLive
        isStale={curve.isStale}
      />
    </div>
  </div>
  <Status {training} />
</Chapter>

<style>
  .parts {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: center;
    gap: 0.7rem 2.5cqw;
  }

  .prompt {
    display: grid;
    grid-template: auto 2.1rem / 4rem minmax(0, 1fr);
    gap: 0.15rem 0.6rem;
  }

  .prompt :global(img) {
    grid-row: span 2;
  }

  .prompt p {
    overflow: hidden;
    line-height: 1.05rem;
  }

  .chart :global(.card) {
    padding: 0;
    border: 0;
  }

  @container (width < 34rem) {
    .parts {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
