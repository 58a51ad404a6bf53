<!-- @component How the prompts are written, and how much captions tell. -->
<script lang="ts">
  import type { Estimate, Prompts } from "zeroshot-lab";
  import Choice from "../shell/Choice.svelte";
  import Slider from "../shell/Slider.svelte";
  import Steps from "../shell/Steps.svelte";
  import Theta from "../shell/Theta.svelte";
  import { getApp } from "../state/app.js";
  import { estimate } from "../words.js";
  import PromptShift from "./PromptShift.svelte";
  import { RANGES, moved, placement } from "./placement.js";

  const { error }: { error: Estimate | undefined } = $props();
  const { address } = getApp();
  const NAMES: Record<Prompts, string> = {
    unbiased: "Unbiased",
    "class-conditional": "Class-conditional",
    template: "Template",
    "posterior-matching": "Posterior-matching",
  };
  const MEANINGS: Record<Prompts, string> = {
    unbiased: "The prompts are real captions of images in each class.",
    "class-conditional": "Each class gets its own prompts, as if a language model wrote them.",
    template: "Every class fills in the same sentences, such as “a photo of a …”.",
    "posterior-matching":
      "The prompts are pre-training captions, each given a class that fits it. This is the paper’s ideal.",
  };
  const COUNTS = [1, 2, 3, 5, 10, 20, 50, 100, 250];

  const live = $derived(address.reading.live);
  const { prompt_spread } = $derived(placement(live));
  const count = $derived(live.prompts_per_class || live.prompt_count / live.classes);
</script>

<div class="card controls">
  <div class="row">
    <Choice
      label="Prompt strategy"
      name="prompts"
      options={NAMES}
      value={live.prompts}
      onchoose={(prompts) => address.show({ prompts })}
    />
    <span class="note">{MEANINGS[live.prompts]}</span>
  </div>
  <div class="sliders">
    <PromptShift />
    <Slider
      label="Spread the prompts"
      name="prompt_spread"
      value={prompt_spread}
      range={RANGES.prompt_spread}
      text="σ = {prompt_spread.toFixed(2)}"
      ends={["all alike", "varied"]}
      onslide={(prompt_spread) => address.slide(moved(live, { prompt_spread }))}
    />
    <Theta />
    <Steps
      label="Prompts per class"
      name="prompts_per_class"
      value={count}
      steps={COUNTS}
      onslide={(prompts_per_class) => address.slide({ prompts_per_class })}
    />
  </div>
  <p class="error">The error is <b class="number">{estimate(error)}</b>.</p>
</div>

<style>
  .error {
    color: var(--indirect);
  }

  /* On a wider screen, Theorem 1 is in sight. */
  @media (width >= 62rem) {
    .error {
      display: none;
    }
  }
</style>
