<!-- @component Chooses a scene, one trait at a time. -->
<script lang="ts">
  import Choice from "../shell/Choice.svelte";
  import { getApp } from "../state/app.js";
  import { TRAITS, sceneWith } from "./words.js";

  const { scene }: { scene: number } = $props();
  const { lab, address, panels } = getApp();
  const values = $derived(lab.scenes.scenes[scene]?.values ?? []);

  function choose(trait: number, value: number): void {
    address.edit({ chosen_image: 1 + sceneWith(lab, values.with(trait, value)) });
  }
</script>

<div class="row" {@attach panels.markControl("The picture", "chosen_image")}>
  {#each lab.scenes.traits as [trait, names], position (trait)}
    <Choice
      label={TRAITS[trait].title}
      options={Object.fromEntries(names.map((name) => [name, name]))}
      value={names[values[position] ?? 0] ?? ""}
      onchoose={(name) => choose(position, names.indexOf(name))}
    />
  {/each}
</div>

<style>
  div {
    justify-content: center;
    gap: 0.3rem;
  }

  div :global([role="group"] button) {
    padding-inline: 0.42rem;
  }
</style>
