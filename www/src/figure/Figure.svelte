<!-- @component The sweep's charts, filling in as runs finish. By default, the paper's Figure 2. -->
<script lang="ts">
  import { csv, save } from "../draw/download.js";
  import Icon from "../shell/Icon.svelte";
  import { getApp } from "../state/app.js";
  import { charts } from "./chart.js";
  import Chart from "./Chart.svelte";
  import RunBar from "./RunBar.svelte";
  import type { Series } from "./series.js";

  const { lab, address, sweep, theme } = getApp();
  const id = $props.id();
  const PUBLISHED = lab.published();
  sweep.follow();

  const reading = $derived(address.reading);
  const axes = $derived(sweep.plan?.axes ?? []);
  const isAgainstTheta = $derived(axes[0]?.name === "theta");
  const isOverlaid = $derived(isAgainstTheta && reading.live.published === "show");
  const series = $derived(reading.texts.series ?? "");
  const own = $derived(sweep.progress?.curves ?? []);
  const shown = $derived(
    charts(
      series.split(",") as Series[],
      axes,
      { own, published: isOverlaid ? PUBLISHED : [] },
      theme.palette,
    ),
  );
  const departures = $derived(reading.departures.map(([name]) => `${name}=${reading.texts[name]}`));
</script>

<section aria-labelledby={id}>
  <header>
    <h2 {id}>
      {#if reading.live.experiment === "figure-2" && isAgainstTheta}
        The paper’s Figure&nbsp;2, computed here
      {:else}
        Your experiment
      {/if}
    </h2>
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
    <button
      disabled={!sweep.result}
      onclick={() => save("zero-shot-lab.csv", csv(sweep.result?.csv ?? ""))}
    >
      <Icon name="download" />All rows
    </button>
  </header>
  {#if departures.length > 0}
    <p class="note">
      Changed from the paper: <code>{departures.join(" ")}</code>.
      {#if isOverlaid}The published values are still those of the paper’s settings.{/if}
    </p>
  {/if}

  <RunBar />

  {#if sweep.plan}
    <div class="charts">
      {#each shown as chart (chart.topic)}<Chart {chart} />{/each}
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
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.7rem;
    margin-top: 1.6rem;
  }

  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 1.2rem;
  }

  h2 {
    margin-right: auto;
    font-size: 1.35rem;
  }

  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr));
    gap: 0.7rem;
  }
</style>
