<!-- @component What more prompts, better wording and labels would each gain, and the step that this suggests. -->
<script lang="ts">
  import type { Outlook, Step } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, percent } from "../../words.js";
  import type { Analysis } from "./analysis.svelte.js";
  import { type Gallery, type Shown, ofStep, stepsOf } from "./galleries.js";
  import { className, shortened } from "./looks.js";
  import { HEADLINES, caveat, explanations } from "./method.js";
  import StepChart, { type Row } from "./StepChart.svelte";

  interface Props {
    analysis: Analysis;
    outlook: Outlook;
    shown: Shown;
    onshow: (gallery: Gallery) => void;
  }

  const { analysis, outlook, shown, onshow }: Props = $props();
  const { theme } = getApp();
  const { report } = $derived(shown);
  const {
    advice,
    hint,
    name: setName,
  } = $derived(report.sets[0] ?? { advice: undefined, hint: undefined, name: "" });

  let chosen = $state<number>();
  const only = $derived(
    outlook.today.classes.some((own) => own.class === chosen) ? chosen : undefined,
  );
  const steps = $derived(stepsOf(outlook));
  /** While new steps are computed, the earlier ones keep their places, so that the page does not jump. */
  const earlier = $derived(
    analysis.json || !analysis.lastOutlook ? [] : stepsOf(analysis.lastOutlook).slice(steps.length),
  );
  const colours = $derived({ prompts: theme.palette.indirect, labels: theme.palette.clip });
  const rows = $derived(
    [...steps, ...earlier].flatMap((step: Step, at): Row[] => {
      const own = only === undefined ? step : step.classes.find((own) => own.class === only);
      const colour =
        at === 0 ? theme.palette.ink : step.per_class ? colours.labels : colours.prompts;
      const open = at < steps.length ? () => onshow(ofStep(shown, outlook, step, only)) : undefined;
      return own ? [{ name: step.name, top1: own.top1, range: own.range, colour, open }] : [];
    }),
  );

  let isTargetBad = $state(false);

  function aim(text: string): void {
    const number = Number(text.replace("%", "").replace(",", "."));
    const isEmpty = text.trim() === "";
    isTargetBad = !isEmpty && !(number > 0 && number <= 100);
    // Nobody aims for an accuracy below 1%, so such a number is a fraction.
    if (!isTargetBad)
      void analysis.setTarget(isEmpty ? undefined : number < 1 ? number : number / 100);
  }
</script>

<Card
  title={only === undefined
    ? "The outlook"
    : `The outlook for ${shortened(className(report, only))}`}
  name="outlook"
  keys={[]}
  canEmbed={false}
  details={[outlook.summary ?? "", caveat(report, outlook)]}
  summary={() => outlook.summary ?? `Today’s accuracy is ${percent(outlook.today.top1, 1)}.`}
  table={() => [
    ["step", "class", "top1", "low", "high"],
    ...steps.map(({ name, top1, range }) => [name, "all", top1, ...range]),
    ...steps.flatMap(({ name, classes }) =>
      classes.map((own) => [
        name,
        report.understood.classes[own.class] ?? "",
        own.top1,
        ...own.range,
      ]),
    ),
  ]}
>
  <div class="layout">
    <div class="chart">
      <StepChart {rows} target={only === undefined ? analysis.target : undefined} />
      <p class="note">{caveat(report, outlook)} Select a row of the chart to see its images.</p>
    </div>
    <div class="words">
      <div class="verdict" aria-live="polite" data-testid="advice">
        {#if advice}
          <h4>{HEADLINES[advice.suggests]}</h4>
          <p>{advice.reason}</p>
          {#if report.sets.length > 1}<p class="note">
              Today’s prompts are the set “{shortened(setName)}”.
            </p>{/if}
        {:else}
          <h4>Today’s accuracy is {percent(outlook.today.top1, 1)}</h4>
          {#if hint}
            <p>There is no advice, because the inputs may not fit together.</p>
          {:else if !analysis.isStopped}
            <p>What prompts and labels would gain is being worked out.</p>
          {/if}
        {/if}
      </div>
      <div class="row">
        <label>
          I need an accuracy of
          <input
            type="text"
            inputmode="decimal"
            placeholder="90"
            aria-invalid={isTargetBad}
            value={analysis.target === undefined ? "" : Number((100 * analysis.target).toFixed(4))}
            onchange={(event) => aim(event.currentTarget.value)}
          />
          %
        </label>
      </div>
      <p class={["answer", { problem: isTargetBad }]} aria-live="polite" data-testid="target">
        {isTargetBad ? "Enter a number above 0 and up to 100." : outlook.target?.sentence}
      </p>
      <label class="last">
        Show the chart for
        <select bind:value={chosen}>
          <option value={undefined}>all classes</option>
          {#each outlook.today.classes as own (own.class)}
            <option value={own.class}>
              {shortened(className(report, own.class))} ({percent(own.top1)})
            </option>
          {/each}
        </select>
      </label>
    </div>
  </div>
  {#snippet notes()}
    <details>
      <summary>How each row is estimated, and how it relates to the paper</summary>
      <dl>
        {#each explanations(outlook) as [name, text], at (name)}
          <div style:border-color={at < 2 ? colours.prompts : colours.labels}>
            <dt><b>{name}</b></dt>
            <dd>{text}</dd>
            {#if at === 1 && outlook.chosen_prompts}
              {const { set, per_class, templates } = $derived(outlook.chosen_prompts)}
              <dd>
                Using all the images, the lab picks {counted(per_class, "prompt")} per class from the
                set named “{shortened(set)}”{templates && templates.length <= 8
                  ? `: ${templates.map((text) => `“${text}”`).join(", ")}`
                  : ""}.
              </dd>
            {/if}
          </div>
        {/each}
      </dl>
    </details>
  {/snippet}
</Card>

<style>
  .layout {
    display: flex;
    flex-wrap: wrap;
    gap: 0.7rem 1.8rem;
  }

  .chart {
    flex: 2.2 1 33rem;
    min-width: 0;
  }

  .words {
    display: flex;
    flex: 1 1 16rem;
    flex-direction: column;
    gap: 0.5rem;
    min-width: 0;
  }

  .verdict {
    display: grid;
    gap: 0.35rem;
    padding: 0.8rem 0.9rem;
    border-radius: 0.6rem;
    background: color-mix(in srgb, var(--indirect) 8%, var(--card));
    font-size: 0.95rem;
    overflow-wrap: anywhere;
  }

  h4 {
    margin: 0;
    font-size: 1.25rem;
    font-weight: 680;
    letter-spacing: -0.015em;
    line-height: 1.2;
  }

  label {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    white-space: nowrap;
  }

  input {
    width: 4.2rem;
    text-align: right;
  }

  select {
    flex: 1;
    width: 4rem;
  }

  .answer {
    font-weight: 560;
  }

  summary {
    min-height: 1.5rem;
    color: var(--muted);
    font-size: 0.84rem;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    gap: 0.6rem 1.5rem;
    margin-top: 0.5rem;
    font-size: 0.84rem;
    overflow-wrap: anywhere;
  }

  dl > div {
    padding-left: 0.7rem;
    border-left: 3px solid;
  }
</style>
