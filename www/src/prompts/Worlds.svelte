<!-- @component Chooses the world. The clouds and the reader's own are found again as they were left. -->
<script lang="ts">
  import Choice from "../shell/Choice.svelte";
  import { getApp } from "../state/app.js";

  const { address } = getApp();
  const START = "experiment=prompts-per-class&screen=prompts";
  const NAMES: Record<string, string> = {
    gaussian: "Clouds",
    pets: "Pets",
    fabrics: "Fabrics",
    cranes: "Cranes",
    mushrooms: "Mushrooms",
  };

  const left: Record<string, string> = $state({ gaussian: START });
  const world = $derived(address.reading.live.world);
  const current = $derived(world in NAMES ? world : "own");

  $effect(() => {
    if (current === "own" || current === "gaussian") left[current] = address.reading.link;
  });
</script>

<Choice
  label="World"
  options={left.own ? { ...NAMES, own: "Your own" } : NAMES}
  value={current}
  onchoose={(name) => address.open(left[name] ?? `${START}&prompts=unbiased&world=${name}`)}
/>
