<!-- @component The sizes of the samples, and in the Gaussian world the quality of captions and prompts. -->
<script lang="ts">
  import PromptShift from "../prompts/PromptShift.svelte";
  import Question from "../prompts/Question.svelte";
  import Steps from "../shell/Steps.svelte";
  import Theta from "../shell/Theta.svelte";
  import { getApp } from "../state/app.js";

  const { address } = getApp();
  const SIZES = [8, 15, 30, 60, 125, 250, 500, 1000, 2000, 4000, 8000, 16000];

  const { live, classes, abilities } = $derived(address.reading);

  /** Changes whichever setting holds the number of prompts at present. */
  function slidePrompts(prompt_count: number): void {
    const prompts_per_class = Math.max(1, Math.floor(prompt_count / classes));
    address.slide(live.prompts_per_class > 0 ? { prompts_per_class } : { prompt_count });
  }
</script>

<div class={["card controls", abilities.has_scenes ? "thirds" : "sliders"]}>
  {#if abilities.has_scenes}<Question />{/if}
  <Steps
    label="Pre-training pairs"
    name="pairs"
    value={live.pairs}
    steps={SIZES}
    onslide={(pairs) => address.slide({ pairs })}
  />
  <Steps
    label="Number of prompts"
    name="prompt_count"
    value={live.prompts_per_class * classes || live.prompt_count}
    steps={SIZES}
    onslide={slidePrompts}
  />
  {#if abilities.has_planes}<Theta /><PromptShift />{/if}
</div>
