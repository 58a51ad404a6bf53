<!-- @component The Prompts screen in the scenes: a trained model answers a question with the chosen prompts. -->
<script lang="ts">
  import type { Snapshot } from "zeroshot-lab";
  import { OBJECTIVES, predictorKey } from "../draw/keys.js";
  import Choice from "../shell/Choice.svelte";
  import Findings from "../shell/Findings.svelte";
  import Fold from "../shell/Fold.svelte";
  import Steps from "../shell/Steps.svelte";
  import { Answer, atRest } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import type { Results } from "../state/results.svelte.js";
  import Accuracies from "./Accuracies.svelte";
  import AccuracyBars from "./AccuracyBars.svelte";
  import Answers from "./Answers.svelte";
  import Conditions from "./Conditions.svelte";
  import ConfusionMatrix from "./ConfusionMatrix.svelte";
  import { predictorDetails } from "./details.js";
  import { SCENE_FINDINGS } from "./findings.js";
  import Mentions from "../scenes/Mentions.svelte";
  import PromptLists from "./PromptLists.svelte";
  import Question from "./Question.svelte";
  import Theorem from "./Theorem.svelte";

  const { results }: { results: Results } = $props();
  const { lab, address, theme } = getApp();
  const COUNTS = [1, 2, 4, 8, 16, 32, 64, 128];
  /** The other strategies differ little from these two here, so they are offered only while chosen. */
  const KINDS: Record<string, string> = { unbiased: "Real captions", template: "Templates" };

  const { live, classes } = $derived(address.reading);
  const kind = $derived(live.written_prompts ? "your own" : live.prompts);
  let trainedKey: string | undefined;
  const model = new Answer<Snapshot | undefined>(
    () => `${address.reading.live_key} ${results.isWaiting}`,
    async (late) => {
      if (results.isWaiting) return undefined;
      // New prompts are quick to try, but training anew at every move would slow a drag down.
      if (address.isSliding && address.reading.fit_key !== trainedKey) await atRest(late);
      const { link, fit_key } = address.reading;
      const snapshot = await lab.snapshot(link, Infinity, { along: 0, across: 0 }, late);
      trainedKey = fit_key;
      return snapshot;
    },
  );
  const scenes = $derived(model.value?.scenes);

  function choose(prompts: string): void {
    if (prompts === kind) return;
    address.show(live.written_prompts ? { prompts, written_prompts: "" } : { prompts });
  }
</script>

<section class="stack">
  <h2 class="visually-hidden">Prompts and answers</h2>
  <div class="card controls thirds">
    <Question />
    <Steps
      label="Prompts per class"
      name="prompts_per_class"
      value={live.prompts_per_class || live.prompt_count / classes}
      steps={COUNTS}
      onslide={(prompts_per_class) => address.slide({ prompts_per_class })}
    />
    <div class="kind">
      <b aria-hidden="true">Kind of prompt</b>
      <Choice
        label="Kind of prompt"
        name="prompts"
        options={{ ...KINDS, [kind]: KINDS[kind] ?? kind } as Record<string, string>}
        value={kind}
        onchoose={choose}
      />
    </div>
  </div>
  <div class="thirds">
    <PromptLists prompts={scenes?.prompts} isStale={model.isStale} />
    <Answers
      name="images"
      answers={scenes?.answers}
      isStale={model.isStale}
      details={predictorDetails({ ...live, predictor: "trained" })}
    >
      {#snippet notes()}
        <p class="note last" role="status">
          {#if model.error}<span class="problem">{model.error}</span>
          {:else if results.isWaiting}
            This model is slow to train. <button class="inline" onclick={() => results.train()}>
              Train it
            </button>
          {:else if !model.value}The model is training in your browser…
          {:else if !scenes}
            <span class="problem">
              Training diverged. Try a smaller <code>learning_rate</code>.
            </span>
          {:else}The model gives each picture the class whose prompts it finds most similar.{/if}
        </p>
      {/snippet}
    </Answers>
    <AccuracyBars
      exact={results.exact.value}
      model={{
        name: OBJECTIVES[live.objective],
        meaning: "This small model was trained on this page, and has only these prompts.",
        colour: predictorKey(live.objective, theme.palette).colour,
        accuracy: model.value?.accuracy,
      }}
      isStale={model.isStale || results.exact.isStale}
    />
  </div>
  <Findings findings={SCENE_FINDINGS} />
  <div>
    <Mentions />
    <Fold
      title="Where does the error come from?"
      hint="Theorem 1, more predictors and their mistakes"
      isNeeded={live.predictor !== "indirect"}
    >
      <div class="panels">
        <div class="wide"><Theorem exact={results.exact} /></div>
        <div class="wide double"><Accuracies {results} /></div>
        <div class="wide">
          <ConfusionMatrix {results} names={lab.scenes.questions[live.question].classes} />
        </div>
      </div>
    </Fold>
    <Conditions exact={results.exact} />
  </div>
</section>

<style>
  .kind {
    display: grid;
    gap: 0.25rem;
  }
</style>
