<!-- @component Any sweep. Nothing runs until it is asked for. -->
<script lang="ts">
  import Figure from "../figure/Figure.svelte";
  import { PRESETS } from "../figure/presets.js";
  import { KINDS, SERIES, type Series } from "../figure/series.js";
  import Setting from "../shell/Setting.svelte";
  import Settings from "../shell/Settings.svelte";
  import OpenFile from "../shell/OpenFile.svelte";
  import { getApp } from "../state/app.js";
  import Axis from "./Axis.svelte";

  const { lab, address } = getApp();
  const OFFERED = Object.entries(PRESETS).filter(([, { name }]) => name);
  const MAIN_SETTINGS = ["world", "seeds", "seed"];

  const listed = $derived((address.reading.texts.series ?? "").split(","));
  const CHOICES = (lab.settings.find(({ name }) => name === "series")?.choices ?? []) as Series[];

  function toggle(name: string): void {
    const others = listed.filter((each) => each !== name);
    const isOn = others.length < listed.length;
    const series = (isOn ? others : [...listed, name]).join();
    address.move(name, isOn, !isOn, () => address.edit({ series }));
  }
</script>

<h1>Workbench</h1>
<p class="lead">
  Sweep any settings, choose what to measure, and see the cost before you run it. Start from
  {#each OFFERED as [preset, { name }], position (preset)}{position > 0 ? ", " : ""}<button
      class="inline"
      onclick={() => address.open(`experiment=${preset}&screen=workbench`)}
    >
      {name}
    </button>{/each}.
</p>

<div class="steps">
  <section class="card stack">
    <h2>What varies?</h2>
    <Axis position={0} label="Along the chart" />
    <Axis position={1} label="A line or a chart for each" />
    <p class="note">
      Write a list, as in <code>0.1,0.5,1</code>, or a range, as in <code>0.05:1:10</code> for ten even
      values.
    </p>
  </section>
  <section class="card">
    <h2>What is measured?</h2>
    <div class="series">
      {#each Object.entries(KINDS) as [kind, { title }] (kind)}
        <fieldset>
          <legend class="note">{title}</legend>
          {#each CHOICES.filter((name) => SERIES[name].kind === kind) as name (name)}
            {const checked = $derived(listed.includes(name))}
            <label class="toggle">
              <input
                type="checkbox"
                {checked}
                disabled={checked && listed.length === 1}
                onchange={() => toggle(name)}
              />
              <code>{name}</code>
            </label>
          {/each}
        </fieldset>
      {/each}
    </div>
  </section>
  <section class="card">
    <h2>In which world, how often?</h2>
    {#each MAIN_SETTINGS.flatMap( (name) => lab.settings.filter((setting) => setting.name === name) ) as setting (setting.name)}
      <Setting {setting} />
    {/each}
    <div class="file">
      <OpenFile
        label="Load a finite world"
        onopen={(file) => address.edit({ world: lab.loadWorld(file) })}
      />
    </div>
  </section>
</div>
<details class="card">
  <summary><b>Every other setting</b></summary>
  <div class="others">
    <Settings except={[...MAIN_SETTINGS, "series", "experiment", "engine"]} />
  </div>
</details>

<Figure />

<style>
  .steps {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1.45fr) minmax(0, 1fr);
    gap: 0.7rem;
  }

  .stack {
    align-content: start;
  }

  h2 {
    font-size: 1rem;
  }

  .series {
    max-height: 21rem;
    overflow-y: auto;
  }

  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1rem;
    min-width: 0;
    margin: 0.45rem 0 0;
    padding: 0;
    border: 0;
  }

  legend {
    padding: 0;
  }

  .file {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem;
    margin-top: 0.6rem;
  }

  details {
    margin-top: 0.7rem;
  }

  .others {
    columns: 21rem;
    column-gap: 2rem;
  }

  @media (width < 62rem) {
    .steps {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
