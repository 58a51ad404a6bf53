<!-- @component One of a sweep's two axes: which setting, and its values. -->
<script lang="ts">
  import type { Description, Reading } from "zeroshot-lab";
  import Setting from "../shell/Setting.svelte";
  import { getApp } from "../state/app.js";
  import { withAxes } from "../state/axes.js";
  import { suggestion } from "./suggestions.js";

  const { position, label }: { position: number; label: string } = $props();
  const { lab, address } = getApp();
  const id = $props.id();
  const SETTINGS = lab.settings.filter((setting) => setting.can_sweep);

  const swept = $derived(address.reading.swept);
  const setting = $derived(SETTINGS.find(({ name }) => name === swept[position]));

  /** Choosing the other axis's setting swaps the two. */
  function choose(chosen: string, before: Reading): void {
    const names = before.swept.map((name) => (name === chosen ? before.swept[position] : name));
    names[position] = chosen;
    const preset = lab.read(`experiment=${before.live.experiment}`);
    const values = (axis: Description): string =>
      [before, preset].find((each) => each.swept.includes(axis.name))?.texts[axis.name] ??
      suggestion(axis, before.texts.series ?? "");
    const axes = names.flatMap((name) => SETTINGS.filter((each) => each.name === name));
    address.open(
      withAxes(
        lab,
        before,
        axes.map((axis) => [axis.name, values(axis)]),
      ),
    );
  }
</script>

<div>
  <p>
    <label for={id}><b>{label}</b></label>
    <select
      {id}
      value={setting?.name ?? ""}
      disabled={position > swept.length}
      onchange={({ currentTarget: { value } }) =>
        address.move(id, setting?.name ?? "", value, (before) => choose(value, before))}
    >
      <option value="" disabled={position + 1 < swept.length}>nothing</option>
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
