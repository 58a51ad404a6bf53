<!-- @component A screen's question, beside the choice of its world. -->
<script lang="ts">
  import type { Changes, Reading } from "zeroshot-lab";
  import { worldDrafts } from "../finite/drafts.svelte.js";
  import { getApp } from "../state/app.js";
  import { CIRCLE, WORLD_PRESETS } from "../state/screens.js";
  import { watch } from "../state/watch.svelte.js";
  import { WORLDS } from "../words.js";
  import Choice from "./Choice.svelte";

  interface Props {
    screen: keyof typeof WORLD_PRESETS;
    question: string;
  }

  const { screen, question }: Props = $props();
  const { lab, address } = getApp();
  const drafts = worldDrafts(lab);
  const world = $derived(address.reading.live.world);
  const options = $derived({
    ...Object.fromEntries(
      Object.entries(WORLDS).filter(([name]) => name !== "circle" || screen === "data"),
    ),
    ...Object.fromEntries(drafts.own.map((own, i) => [own, i ? `Your own ${i + 1}` : "Your own"])),
  });

  watch(
    () => world,
    () => drafts.visit(world),
  );

  /** The settings that were last used with each starting link. */
  const left: Record<string, Reading> = {};

  function choose(name: string): void {
    const next = drafts.of(name)?.load() ?? name;
    const from = settingsFor(lab.read(`world=${next}`));
    address.open(lab.edit(from.link, { world: next, ...promptsIn(next, from) }).link);
  }

  function startOf({ abilities }: Reading): string {
    const preset = WORLD_PRESETS[screen][abilities.has_scenes ? 0 : 1];
    return abilities.has_known_rates ? CIRCLE : `v=1&experiment=${preset}&screen=${screen}`;
  }

  /** The scenes and the circle have their own settings and figures, and the other worlds share theirs. */
  function settingsFor(next: Reading): Reading {
    left[startOf(address.reading)] = address.reading;
    return left[startOf(next)] ?? lab.read(startOf(next));
  }

  /** A finite world's prompts are a table of its own, so a sweep over strategies pauses there. */
  function promptsIn(next: string, { abilities, swept, texts, live }: Reading): Changes {
    if (lab.read(`world=${next}`).abilities.has_table)
      return swept.includes("prompts") ? { prompts: "unbiased" } : {};
    const isPaused = abilities.has_table && texts.prompts === "unbiased";
    return isPaused ? { prompts: lab.read(`experiment=${live.experiment}`).texts.prompts } : {};
  }
</script>

<div>
  <h1>{question}</h1>
  <div>
    <span class="note" aria-hidden="true">Simulated world:</span>
    <Choice label="World" name="world" {options} value={world} onchoose={choose} />
  </div>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem 1rem;
  }

  /* The built-in worlds then fit on one line. */
  @media (width < 30rem) {
    span {
      display: none;
    }

    div :global([role="group"] button) {
      padding-inline: 0.3rem;
      font-size: 0.75rem;
    }
  }
</style>
