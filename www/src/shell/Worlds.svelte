<!-- @component A screen's question, beside the choice of its world. -->
<script lang="ts">
  import type { Changes } from "zeroshot-lab";
  import { worldDrafts } from "../finite/drafts.svelte.js";
  import { getApp } from "../state/app.js";
  import { watch } from "../state/watch.svelte.js";
  import { WORLDS } from "../words.js";
  import Choice from "./Choice.svelte";

  const { question }: { question: string } = $props();
  const { lab, address } = getApp();
  const drafts = worldDrafts(lab);
  const world = $derived(address.reading.live.world);
  const options = $derived({
    ...WORLDS,
    ...Object.fromEntries(drafts.own.map((own, i) => [own, i ? `Your own ${i + 1}` : "Your own"])),
  });

  watch(
    () => world,
    () => drafts.visit(world),
  );

  function choose(name: string): void {
    const next = drafts.of(name)?.load() ?? name;
    address.edit({ world: next, ...promptsIn(next) });
  }

  /** A finite world's prompts are a table of its own, so a sweep over strategies pauses there. */
  function promptsIn(next: string): Changes {
    const { swept, texts, live } = address.reading;
    if (lab.read(`world=${next}`).abilities.has_table)
      return swept.includes("prompts") ? { prompts: "unbiased" } : {};
    const isPaused = address.isFinite && texts.prompts === "unbiased";
    return isPaused ? { prompts: lab.read(`experiment=${live.experiment}`).texts.prompts } : {};
  }
</script>

<div>
  <h1>{question}</h1>
  <Choice label="World" name="world" {options} value={world} onchoose={choose} />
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
