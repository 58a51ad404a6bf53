<!-- @component How the prompts are written, and how much captions tell. -->
<script lang="ts">
  import type { Prompts } from "zeroshot-lab";
  import Choice from "../shell/Choice.svelte";
  import Slider from "../shell/Slider.svelte";
  import Theta from "../shell/Theta.svelte";
  import { getApp } from "../state/app.js";
  import { short } from "../words.js";
  import { RANGES, moved, placing } from "./writing.js";

  const { address } = getApp();
  const NAMES: Record<Prompts, string> = {
    unbiased: "Unbiased",
    "class-conditional": "Class-conditional",
    template: "Template",
    "posterior-matching": "Posterior-matching",
  };
  const MEANINGS: Record<Prompts, string> = {
    unbiased: "Real captions of each class, as often as the class occurs.",
    "class-conditional": "Written for each class on its own, as by a language model.",
    template: "The same patterns for every class, like “a photo of a …”.",
    "posterior-matching":
      "Captions from pre-training, labelled by what they say: the paper’s ideal.",
  };
  const COUNTS = [1, 2, 3, 5, 10, 20, 50, 100, 250];

  const live = $derived(address.reading.live);
  const { prompt_shift, prompt_spread } = $derived(placing(live));
  const count = $derived(live.prompts_per_class || live.prompt_count / live.classes);
</script>

<div class="card">
  <div class="strategy">
    <Choice
      label="Prompt strategy"
      options={NAMES}
      value={live.prompts}
      onchoose={(prompts) => address.show({ prompts })}
    />
    <span class="note">{MEANINGS[live.prompts]}</span>
  </div>
  <div class="sliders">
    <Slider
      label="Shift the prompts"
      value={-prompt_shift}
      range={RANGES.prompt_shift}
      text="δ = {prompt_shift.toFixed(2)}"
      ends={["cat-like", live.classes === 2 ? "dog-like" : "the reverse"]}
      onslide={(value) => address.slide(moved(live, { prompt_shift: -value }))}
    />
    <Slider
      label="Spread the prompts"
      value={prompt_spread}
      range={RANGES.prompt_spread}
      text="σ = {prompt_spread.toFixed(2)}"
      ends={["all alike", "varied"]}
      onslide={(prompt_spread) => address.slide(moved(live, { prompt_spread }))}
    />
    <Theta />
    <Slider
      label="Prompts a class, for encoders"
      value={COUNTS.filter((each) => each < count).length}
      range={[0, COUNTS.length - 1, 1]}
      text={short(count)}
      ends={["one", "many"]}
      onslide={(step) => address.slide({ prompts_per_class: COUNTS[step] })}
    />
  </div>
</div>

<style>
  .card {
    display: grid;
    gap: 0.45rem;
    padding-block: 0.55rem;
    border-color: var(--indirect);
  }

  .strategy {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3rem 0.8rem;
  }
</style>
