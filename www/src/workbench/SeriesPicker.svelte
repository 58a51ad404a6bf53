<!-- @component The choice of what a sweep measures, grouped by question, with a search box. -->
<script lang="ts">
  import type { Series } from "../figure/series.js";
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";
  import { catalogue } from "./catalogue.js";

  const { lab, address } = getApp();
  const ALL = (lab.settings.find(({ name }) => name === "series")?.choices ?? []) as Series[];

  let search = $state("");
  const isSearching = $derived(search.trim() !== "");
  const groups = $derived(catalogue(ALL, search));
  const found = $derived(groups.flatMap(({ entries }) => entries).length);
  const listed = $derived((address.reading.texts.series ?? "").split(","));

  function toggle(name: string): void {
    const others = listed.filter((each) => each !== name);
    const isOn = others.length < listed.length;
    const series = (isOn ? others : [...listed, name]).join();
    address.move(name, isOn, !isOn, () => address.edit({ series }));
  }
</script>

<input
  type="text"
  role="searchbox"
  aria-label="Search the measurements"
  placeholder="Search, for example “CLIP accuracy”"
  autocomplete="off"
  bind:value={search}
/>
<p class={found > 0 ? "visually-hidden" : "note"} role="status">
  {#if isSearching}{found > 0
      ? `The search found ${counted(found, "measurement")}.`
      : "No measurement has all of those words."}{/if}
</p>
<div class="groups">
  {#each groups as { question, entries } (`${question} ${isSearching}`)}
    {const chosen = $derived(entries.filter(({ series }) => listed.includes(series)).length)}
    <details open={isSearching}>
      <summary>
        {question}
        {#if chosen > 0}<b class="note">{chosen} chosen</b>{/if}
      </summary>
      {#each entries as { series, name } (series)}
        {const checked = $derived(listed.includes(series))}
        <label class="toggle">
          <input
            type="checkbox"
            {checked}
            disabled={checked && listed.length === 1}
            onchange={() => toggle(series)}
          />
          <span>{name} <code class="note">{series}</code></span>
        </label>
      {/each}
    </details>
  {/each}
</div>

<style>
  input[type="text"] {
    width: 100%;
    margin: 0.45rem 0;
  }

  .groups {
    max-height: 19rem;
    overflow-y: auto;
  }

  details + details {
    border-top: 1px solid var(--line);
  }

  summary {
    padding: 0.4rem 0.15rem;
    font-weight: 560;
    outline-offset: -2px;
  }

  b {
    margin-left: 0.3rem;
    color: var(--indirect);
    white-space: nowrap;
  }

  label {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    margin-left: 1.1rem;
    padding-block: 0.15rem;
  }

  code {
    display: inline-block;
  }
</style>
