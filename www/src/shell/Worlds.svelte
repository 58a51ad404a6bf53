<script lang="ts" module>
  /** The reader's last own world, and each screen's last link in the Gaussian one. */
  const left: Record<string, string> = $state({});
</script>

<!-- @component A screen's question, beside the choice of its world. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { START } from "../state/screens.js";
  import Choice from "./Choice.svelte";

  const { question }: { question: string } = $props();
  const { address } = getApp();
  const NAMES: Record<string, string> = {
    gaussian: "Clouds",
    pets: "Pets",
    fabrics: "Fabrics",
    cranes: "Cranes",
    mushrooms: "Mushrooms",
  };

  const { world, screen } = $derived(address.reading.live);
  const current = $derived(world in NAMES ? world : "own");

  $effect(() => {
    if (current === "own") left.own = world;
    else if (current === "gaussian") left[screen] = address.reading.link;
  });

  function choose(name: string): void {
    // A finite world's prompts are its own table, so no strategy is swept there.
    const finite = `${START[screen]}&prompts=unbiased&world=${name === "own" ? left.own : name}`;
    address.open(name === "gaussian" ? (left[screen] ?? START[screen]) : finite);
  }
</script>

<div>
  <h1>{question}</h1>
  <Choice
    label="World"
    name="world"
    options={left.own ? { ...NAMES, own: "Your own" } : NAMES}
    value={current}
    onchoose={choose}
  />
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem 1rem;
  }
</style>
