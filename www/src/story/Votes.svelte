<!-- @component Step 3: the picture suggests captions, and the captions vote on the label. -->
<script lang="ts">
  import type { Question } from "zeroshot-lab";
  import { classKey } from "../draw/keys.js";
  import Swatch from "../draw/Swatch.svelte";
  import Picker from "../scenes/Picker.svelte";
  import Picture from "../scenes/Picture.svelte";
  import { QUESTIONS, sceneWith } from "../scenes/words.js";
  import { getApp } from "../state/app.js";
  import CaptionVotes from "../scenes/CaptionVotes.svelte";
  import Chapter from "./Chapter.svelte";
  import { chosenScene } from "./model.svelte.js";

  const { lab, address, panels, theme } = getApp();
  const scene = $derived(chosenScene(lab, address.reading, sceneWith(lab, [0, 1, 0, 0, 1])));
  const question = $derived(address.reading.live.question);
</script>

<Chapter
  heading="The picture suggests captions, and the captions vote"
  figure={["A picture’s captions and their votes", "story-votes"]}
>
  {#snippet before()}
    <p>
      In training, the model learns which captions a picture is likely to have. Given a caption,
      each class has a probability. We call these probabilities the caption’s <b>vote</b>. “A cow”
      votes for cow. “An animal in the desert” mostly votes for camel.
    </p>
  {/snippet}
  {#snippet after()}
    <p>
      Averaging the votes, with more weight on likelier captions, gives the <b>
        indirect predictor
      </b>: picture → caption → label. Our small CLIP approximates it. The <b>direct predictor</b> goes
      straight from picture to label. It is the best possible classifier, but learning it takes labelled
      pictures. The two agree if the captions say enough to answer the question.
    </p>
    <p>
      Choose the question “Is it a bird?” No caption contains the word “bird”. But the prompts
      decide how each caption votes. Those for birds describe ducks and penguins, so “a duck” votes
      for bird.
    </p>
  {/snippet}

  <div class="votes">
    <div class="stack">
      <Picture {scene} />
      <div class="stack">
        <select
          aria-label="The question"
          value={question}
          onchange={(event) => address.edit({ question: event.currentTarget.value as Question })}
          {@attach panels.markControl("The question", "question")}
        >
          {#each Object.entries(QUESTIONS) as [name, words] (name)}
            <option value={name}>{words}</option>
          {/each}
        </select>
        <p class="row note">
          {#each lab.scenes.questions[question].classes as name, label (name)}
            <span class="key"><Swatch key={classKey(theme.palette, label, name)} />{name}</span>
          {/each}
        </p>
      </div>
    </div>
    <div><CaptionVotes {scene} rows={8} /></div>
  </div>
  <Picker {scene} />
  <p class="note exact">
    The pictures and captions are simulated, so these probabilities are exact. A model would learn
    them from unlimited data.
  </p>
</Chapter>

<style>
  .votes {
    display: grid;
    grid-template-columns: 30% minmax(0, 1fr);
    align-items: center;
    gap: 0.6rem 3cqw;
    min-height: 22.5rem;
  }

  select {
    width: 100%;
    padding-inline: 0.4rem;
    font-weight: 620;
  }

  .row {
    column-gap: 0.5rem;
  }

  .key {
    display: flex;
    align-items: center;
    gap: 0.15rem;
  }

  .exact {
    text-align: center;
  }

  @container (width < 34rem) {
    .votes {
      grid-template-columns: minmax(0, 1fr);
    }

    .votes > .stack {
      grid-template-columns: 34% minmax(0, 1fr);
      align-items: center;
    }

    /* The table's height changes with the scene, so the controls come first and stay still. */
    .votes ~ :global(.row) {
      order: -1;
    }
  }
</style>
