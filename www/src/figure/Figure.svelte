<!-- @component The sweep's charts, filling in as runs finish. By default, the paper's Figure 2. -->
<script lang="ts">
  import Choice from "../shell/Choice.svelte";
  import Icon from "../shell/Icon.svelte";
  import { getApp } from "../state/app.js";
  import { departures } from "../words.js";
  import { charts } from "./chart.js";
  import Chart from "./Chart.svelte";
  import Keep from "./Keep.svelte";
  import Pinned from "./Pinned.svelte";
  import RunBar from "./RunBar.svelte";
  import type { Series } from "./series.js";

  /** `presets` are those that its screen offers, with their names. */
  const { presets }: { presets?: Record<string, string> } = $props();
  const { lab, address, sweep, theme } = getApp();
  const id = $props.id();
  const PUBLISHED = lab.published();
  // A frame that shows another panel has no use for the sweep.
  const { mode, panel } = address.asides;
  if (mode !== "embed" || panel?.startsWith("figure-")) sweep.follow();
  let isKeeping = $state(false);

  const reading = $derived(address.reading);
  const axes = $derived(sweep.plan?.axes ?? []);
  const isAgainstTheta = $derived(axes[0]?.name === "theta");
  const isOverlaid = $derived(isAgainstTheta && reading.live.published === "show");
  const series = $derived(reading.texts.series ?? "");
  const own = $derived(sweep.progress?.curves ?? []);
  const isComparable = $derived(sweep.pinned?.axes[0]?.name === axes[0]?.name);
  const pinned = $derived(
    isComparable && sweep.pinned?.result !== sweep.result
      ? (sweep.pinned?.result.curves ?? [])
      : [],
  );
  const shown = $derived(
    charts(
      series.split(",") as Series[],
      axes,
      { own, pinned, published: isOverlaid ? PUBLISHED : [] },
      theme.palette,
    ),
  );
  const changed = $derived(departures(reading, false));
  const isAgainstPrompts = $derived(
    reading.live.experiment === "prompts-per-class" && axes[0]?.name === "prompts_per_class",
  );
</script>

<section class="stack part" aria-labelledby={id}>
  <header>
    <h2 {id}>
      {#if reading.live.experiment === "figure-2" && isAgainstTheta}
        The paper’s Figure&nbsp;2, computed here
      {:else if isAgainstPrompts}
        How many prompts does it take?
      {:else if reading.live.experiment.endsWith("-rates")}
        How fast does the error fall?
      {:else if ["embedding-dims", "batches"].includes(reading.live.experiment)}
        How do sizes matter to each objective?
      {:else}
        Your experiment
      {/if}
    </h2>
    {#if presets}
      <Choice
        label="The figure"
        options={presets}
        value={reading.live.experiment}
        onchoose={(experiment) => address.edit({ experiment })}
      />
    {/if}
    {#if isAgainstTheta}
      <label class="toggle">
        <input
          type="checkbox"
          role="switch"
          checked={isOverlaid}
          onchange={() => address.edit({ published: isOverlaid ? "hide" : "show" })}
        />
        Overlay the published values
      </label>
    {/if}
    {#if reading.live.screen !== "workbench"}
      <button
        class="extra"
        onclick={() => {
          address.edit({ screen: "workbench" });
          scrollTo(0, 0);
        }}
      >
        Open in the workbench
      </button>
    {/if}
    <button class="extra" disabled={!sweep.result} onclick={() => sweep.pin()}>Pin this run</button>
    <button class="extra" onclick={() => (isKeeping = true)}>
      <Icon name="download" />Save and cite
    </button>
    {#if isKeeping}<Keep onclose={() => (isKeeping = false)} />{/if}
  </header>
  {#if isAgainstPrompts}
    <p class="about">
      The experiment of the paper’s Figures 3 and 4, in a world where the limit is known. More
      prompts remove the luck of the draw, and then the gain levels off: they never remove bias. The
      limit is that of ideal encoders, so trained ones can end above or below it.
      {#if axes[1]}Unless pre-training is shifted, posterior-matching prompts are the unbiased ones.{/if}
    </p>
  {/if}
  {#if changed.length > 0}
    <p class="note">
      Changed from the paper: <code>{changed.join(" ")}</code>.
      {#if isOverlaid}The published values are still those of the paper’s settings.{/if}
    </p>
  {/if}

  {#if sweep.plan}{#each reading.notes as note, position (position)}<p class="note" role="note">
        <b>{note}</b>
      </p>{/each}{/if}

  <RunBar />
  {#if sweep.pinned}<Pinned {...sweep.pinned} {isComparable} />{/if}

  {#if sweep.plan}
    <div class="charts">
      {#each shown as chart (chart.name)}<Chart {chart} />{/each}
    </div>
  {/if}
  {#if isOverlaid}
    <p class="note">
      Published values are the mean and standard deviation over ten seeds of the results that the
      authors released at <a href="https://github.com/ronakdm/zeroshot">
        github.com/ronakdm/zeroshot
      </a>. They estimate from samples what the lab computes exactly.
    </p>
  {/if}
</section>

<style>
  .about {
    max-width: 62rem;
    color: var(--muted);
  }

  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 0.7rem;
  }

  h2 {
    margin-right: auto;
  }

  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: 0.7rem;
  }
</style>
