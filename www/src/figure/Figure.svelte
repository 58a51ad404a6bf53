<!-- @component The sweep's charts, filling in as runs finish. By default, the paper's Figure 2. -->
<script lang="ts">
  import type { Preset } from "zeroshot-lab";
  import Choice from "../shell/Choice.svelte";
  import Icon from "../shell/Icon.svelte";
  import { getApp } from "../state/app.js";
  import { withFigure } from "../state/axes.js";
  import { departures, worldName } from "../words.js";
  import Pinned from "./Pinned.svelte";
  import { pinnedBeside } from "./pinned.js";
  import { PRESETS } from "./presets.js";
  import RunBar from "./RunBar.svelte";
  import SaveAndCite from "./SaveAndCite.svelte";
  import type { Series } from "./series.js";
  import { sweepCharts } from "./sweep-charts.js";
  import SweepChart from "./SweepChart.svelte";

  /** `presets` are the figures that the screen offers, each with the label of its button. */
  const { presets }: { presets?: Record<string, string> } = $props();
  const { lab, address, sweep, theme } = getApp();
  const id = $props.id();
  const PUBLISHED = lab.published();
  // An embedded page that shows another panel has no use for the sweep.
  const { mode, panel } = address.pageOptions;
  if (mode !== "embed" || panel?.startsWith("figure-")) sweep.follow();
  let isSaving = $state(false);

  const reading = $derived(address.reading);
  const axes = $derived(sweep.plan?.axes ?? []);
  const isAgainstTheta = $derived(axes[0]?.name === "theta");
  const isOverlaid = $derived(isAgainstTheta && reading.live.published === "show");
  const series = $derived(reading.texts.series ?? "");
  const pinned = $derived(sweep.pinned && pinnedBeside(lab, sweep.pinned, reading));
  const shown = $derived(
    sweepCharts(
      series.split(",") as Series[],
      axes,
      {
        own: sweep.progress?.curves ?? [],
        published: isOverlaid ? PUBLISHED : [],
        pinned,
        isDone: !!sweep.result,
      },
      theme.palette,
    ).filter((chart) => !sweep.result || chart.lines.length > 0),
  );
  const presetLink = $derived(`experiment=${reading.live.experiment}`);
  const preset = $derived(lab.read(presetLink));
  const isFigure2 = $derived(reading.live.experiment === "figure-2" && isAgainstTheta);
  /** The scenes and the circle are not the paper's world, so their settings are compared with their own preset. */
  const isOwnWorld = $derived(preset.abilities.has_scenes || preset.abilities.has_known_rates);
  const compared = $derived.by(() => {
    if (!isOwnWorld) return isFigure2 ? ["theta", "seeds", "seed"] : ["seed"];
    const ofResults = lab.settings.filter(({ stage }) => stage !== "view" && stage !== "sweep");
    return [...ofResults.map(({ name }) => name), "seed"].filter(
      (name) => !reading.unread.includes(name),
    );
  });
  const changed = $derived([
    ...(isOwnWorld ? [] : departures(reading, false)),
    ...compared
      .filter((name) => reading.texts[name] !== preset.texts[name])
      .map(
        (name) =>
          `${name}=${name === "world" ? worldName(reading.live.world) : reading.texts[name]}`,
      ),
  ]);
  /** Whether the first swept setting is still the preset's, so that the preset's title is true. */
  const isPresetsFigure = $derived(reading.swept[0] === preset.swept[0]);
  const words = $derived(PRESETS[isPresetsFigure ? reading.live.experiment : "custom"]);
  const title = $derived(
    isFigure2 && changed.length > 0 ? "Figure\u00a02, with your changes" : words.title,
  );
  const offered = $derived(Object.keys(presets ?? {}) as Preset[]);
  const firstAxis = $derived(reading.swept[0]);
  const chosen = $derived(
    offered.find((name) => lab.read(`experiment=${name}`).swept[0] === firstAxis),
  );
</script>

<section class="stack part" aria-labelledby={id}>
  <header>
    <h2 {id}>{title}</h2>
    {#if presets}
      <Choice
        label="The figure"
        options={presets}
        value={chosen ?? ""}
        onchoose={(name) => address.open(withFigure(lab, reading, name as Preset))}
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
    <button class="extra" onclick={() => (isSaving = true)}>
      <Icon name="download" />Save and cite
    </button>
    {#if isSaving}<SaveAndCite onclose={() => (isSaving = false)} />{/if}
  </header>
  {#if words.about}<p class="about">{words.about}</p>{/if}
  <RunBar />
  {#if changed.length > 0}
    <p class="note">
      Changed from {isOwnWorld ? "the starting settings" : "the paper"}:
      <code>{changed.join(" ")}</code>.
      {#if isOverlaid}The published values are still those of the paper’s settings.{/if}
    </p>
  {/if}

  {#if sweep.plan}{#each reading.notes as note, position (position)}<p class="note" role="note">
        <b>{note}</b>
      </p>{/each}{/if}

  {#if pinned}<Pinned {pinned} isDrawn={shown.some((chart) => chart.pinned.length > 0)} />{/if}

  {#if sweep.plan}
    <div class="charts">
      {#each shown as chart (chart.name)}<SweepChart {chart} />{/each}
    </div>
  {/if}
  {#if isOverlaid}
    <p class="note">
      Each published value is the mean and standard deviation (sd) over ten seeds, from the results
      that the authors released at <a href="https://github.com/ronakdm/zeroshot">
        github.com/ronakdm/zeroshot
      </a>. The authors estimate from samples what the lab computes exactly.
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
