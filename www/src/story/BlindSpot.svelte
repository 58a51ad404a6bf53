<!-- @component Step 4: what captions never say is lost, and more data does not bring it back. -->
<script lang="ts">
  import { tick } from "svelte";
  import Mention from "../scenes/Mention.svelte";
  import Wall from "../scenes/Wall.svelte";
  import { QUESTIONS, sceneWith } from "../scenes/words.js";
  import Choice from "../shell/Choice.svelte";
  import Fold from "../shell/Fold.svelte";
  import Later from "../shell/Later.svelte";
  import { getApp } from "../state/app.js";
  import Accuracies from "./Accuracies.svelte";
  import CaptionVotes from "../scenes/CaptionVotes.svelte";
  import Chapter from "./Chapter.svelte";
  import { chapterLink } from "./chapters.js";
  import { trainModel } from "./model.svelte.js";
  import Status from "./Status.svelte";

  const GUESSES = ["About 100%", "About 75%", "About 50%"];
  const PAIRS = { 8000: "8,000", 24000: "24,000", 48000: "48,000" };

  const { lab, address } = getApp();
  const training = trainModel();
  /** Each animal at home, facing left and then right. */
  const scenes = [0, 1, 2, 3].flatMap((animal) =>
    [0, 1].map((facing) => sceneWith(lab, [animal, animal, 0, 0, facing])),
  );
  /** A lesson asks its own question, and a reader who has changed a setting has already seen the answer. */
  const { lesson, mode } = address.pageOptions;
  let isAsking = $state(
    !lesson && mode !== "embed" && address.reading.link === lab.read(chapterLink(4) ?? "").link,
  );
  let guess = $state<string>();
  let result = $state<HTMLElement>();
  const live = $derived(address.reading.live);

  async function answer(chosen: string): Promise<void> {
    [guess, isAsking] = [chosen, false];
    // The button is about to vanish, and would take the focus with it.
    await tick();
    result?.focus({ preventScroll: true });
  }
</script>

<Chapter
  heading={isAsking
    ? "Now ask which way the animal faces"
    : "The model cannot learn what captions never mention"}
  figure={["Which way the model says each animal faces", "story-facing"]}
>
  {#snippet before()}
    <p>
      It is easy to see which way an animal faces, even in 16 × 16 pixels. But people rarely write
      the direction in a caption, so this step starts with training captions that never mention it.
    </p>
  {/snippet}
  {#snippet after()}
    {#if !isAsking}
      <p>
        {#if guess}You guessed {guess.toLowerCase()}.{/if}
        When no caption mentions the direction, the accuracy is about 50%, the same as tossing a coin.
        Every caption fits a left-facing animal as well as a right-facing one, so every vote is a tie.
      </p>
      <p>
        <b>Try more training pictures.</b> They do not help. Even with unlimited data, the indirect predictor’s
        accuracy is only 50%.
      </p>
      <p>
        <b>Then improve the captions.</b> Once some captions mention the direction, the model learns it.
      </p>
    {/if}
  {/snippet}

  <div class="wall">
    <Wall
      {scenes}
      columns={8}
      answers={isAsking ? undefined : training.snapshot.value?.scenes?.answers}
    />
  </div>
  {#if isAsking}
    <div class="ask" role="group" aria-label="Your prediction">
      <h2>{QUESTIONS[live.question]}</h2>
      <p>Predict the model’s accuracy before you see it.</p>
      <div class="row">
        {#each GUESSES as each (each)}<button onclick={() => answer(each)}>{each}</button>{/each}
      </div>
    </div>
  {:else}
    <div class="result" role="group" aria-label="The result" tabindex="-1" bind:this={result}>
      <div class="stack">
        <Accuracies {training} />
        <div class="stack pairs">
          <b>Training pictures</b>
          <Choice
            label="Training pictures"
            name="pairs"
            options={PAIRS as Record<string, string>}
            value={String(live.pairs)}
            onchoose={(pairs) => address.show({ pairs })}
          />
        </div>
        <Mention trait="facing" />
      </div>
      <div class="votes">
        <p class="note">The votes for the first picture, which faces left:</p>
        <CaptionVotes scene={scenes[0] ?? 0} rows={4} />
      </div>
    </div>
    <Status {training} />
    <Fold title="Does a real model do better?" hint="Google’s SigLIP on the same pictures">
      <Later load={() => import("../real/photos/RealModelOnScenes.svelte")} />
    </Fold>
  {/if}
</Chapter>

<style>
  .ask {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 0.7rem;
    min-height: min(19rem, 45cqw);
    text-align: center;
  }

  .ask .row {
    justify-content: center;
    gap: 0.4rem;
  }

  .ask button {
    min-height: 2.75rem;
    font-size: clamp(0.85rem, 2.3cqw, 1.1rem);
  }

  .result {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.7rem 4cqw;
    outline: none;
  }

  .pairs {
    gap: 0.2rem;
  }

  .votes {
    min-height: 16.5rem;
  }

  @container (width < 34rem) {
    .wall :global(ul) {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }

    .result {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
