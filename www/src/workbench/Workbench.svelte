<!-- @component Any sweep. Nothing runs until it is asked for. -->
<script lang="ts">
  import Figure from "../figure/Figure.svelte";
  import { PRESETS } from "../figure/presets.js";

  import Setting from "../shell/Setting.svelte";
  import Settings from "../shell/Settings.svelte";
  import OpenFile from "../shell/OpenFile.svelte";
  import { getApp } from "../state/app.js";
  import Axis from "./Axis.svelte";
  import SeriesPicker from "./SeriesPicker.svelte";

  const { lab, address } = getApp();
  const OFFERED = Object.entries(PRESETS).filter(([, { name }]) => name);
  const MAIN_SETTINGS = ["world", "seeds", "seed"];
</script>

<h1>Workbench</h1>
<p class="lead">
  Build your own experiment: choose which settings vary and what is measured. You see the cost
  before anything runs. You can start from one of these:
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
    <Axis position={0} label="Setting on the x-axis" />
    <Axis position={1} label="Second setting to compare" />
    <p class="note">
      Each value of the second setting gets its own line or chart. Write the values as a list, such
      as <code>0.1,0.5,1</code>, or as a range. The range
      <code>0.05:1:10</code> means ten evenly spaced values from 0.05 to 1.
    </p>
  </section>
  <section class="card">
    <h2>What is measured?</h2>
    <SeriesPicker />
  </section>
  <section class="card">
    <h2>Which world, and how many runs?</h2>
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
  <summary><b>All other settings</b></summary>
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
