<!-- @component One of a sweep's two axes: which setting, and its values. -->
<script lang="ts">
  import type { Changes, Settings } from "zeroshot-lab";
  import Setting from "../shell/Setting.svelte";
  import { getApp } from "../state/app.js";
  import { suggestion } from "./suggestions.js";

  const { position, label }: { position: number; label: string } = $props();
  const { lab, address } = getApp();
  const id = $props.id();
  const SETTINGS = lab.settings.filter((setting) => setting.can_sweep);

  const { swept, texts, live } = $derived(address.reading);
  const setting = $derived(SETTINGS.find(({ name }) => name === swept[position]));

  /** A preset keeps its own axes first, so the experiment is spelled afresh without one. */
  function choose(chosen: string): void {
    const axes = swept.map((name) => (name === chosen ? swept[position] : name));
    axes[position] = chosen;
    const kept = SETTINGS.filter(({ name }) => axes.includes(name));
    kept.sort((a, b) => axes.indexOf(a.name) - axes.indexOf(b.name));
    const fixed = Object.entries(texts).filter(([name]) => !axes.includes(name));
    const changes: Changes = Object.fromEntries([
      ...fixed.map(([name, text]) => [
        name,
        swept.includes(name) ? live[name as keyof Settings] : text,
      ]),
      ...kept.map((axis) => [
        axis.name,
        swept.includes(axis.name) ? texts[axis.name] : suggestion(axis, texts.series ?? ""),
      ]),
    ]);
    if (chosen === "prompt_count" && !axes.includes("prompts_per_class"))
      changes.prompts_per_class = 0;
    address.open(lab.edit("v=1", { ...changes, experiment: "custom" }).link);
  }
</script>

<div>
  <p>
    <label for={id}><b>{label}</b></label>
    <select
      {id}
      value={setting?.name ?? ""}
      disabled={position > swept.length}
      onchange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">nothing</option>
      {#each SETTINGS as { name } (name)}<option>{name}</option>{/each}
    </select>
  </p>
  {#if setting}{#key setting.name}<Setting {setting} isSwept />{/key}{/if}
</div>

<style>
  p {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
  }

  select {
    width: 10rem;
  }
</style>
