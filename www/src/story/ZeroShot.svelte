<!-- @component Step 1: a picture, a few sentences, and the model's choice. -->
<script lang="ts">
  import { classColour, tint } from "../draw/palette.js";
  import Picker from "../scenes/Picker.svelte";
  import Picture from "../scenes/Picture.svelte";
  import Pixels from "../scenes/Pixels.svelte";
  import { sceneWith } from "../scenes/words.js";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";
  import Chapter from "./Chapter.svelte";
  import { chosenScene, trainModel } from "./model.svelte.js";
  import Status from "./Status.svelte";

  const { lab, address, theme } = getApp();
  const training = trainModel();
  const scene = $derived(chosenScene(lab, address.reading, sceneWith(lab, [0, 0, 0, 0, 1])));
  const sentences = $derived(
    training.snapshot.value?.scenes?.candidates.map(({ text, class: label, shares }) => {
      return { text, label, share: shares[scene] ?? 0 };
    }) ?? [],
  );
  const largest = $derived(Math.max(...sentences.map(({ share }) => share)));
</script>

<Chapter
  heading="How can a model trained without labels name things?"
  figure={["A picture and the sentence that the model picks", "story-choice"]}
>
  {#snippet before()}
    <p>The model picks the sentence that best fits a picture. Change the picture to test it.</p>
  {/snippet}
  {#snippet after()}
    <p>
      Each possible answer, such as cow, is a <b>class</b>. A <b>label</b> gives a picture’s correct
      class. A <b>caption</b> is a loose description, such as “an animal at night”. This model was trained
      on captions, with no labels.
    </p>
    <p>
      A <b>prompt</b> is a sentence that describes a class. Classifying with prompts instead of
      labelled pictures is called <b>zero-shot prediction</b>. This model is a tiny version of
      <b>CLIP</b>, a model of images and text. The original learned from 400 million captioned
      photos.
    </p>
  {/snippet}

  <div class="choice">
    <div class="picture"><Picture {scene} /></div>
    <ul aria-label="The sentences, and how well each fits">
      {#each sentences as { text, label, share } (text)}
        <li
          class={{ chosen: share === largest }}
          style:--colour={classColour(theme.palette, label)}
          style:--tint={tint(theme.palette, label, 0.3)}
          style:--share={percent(share, 1)}
        >
          <span>“{text}”</span> <b class="number">{share < 0.005 ? "<1%" : percent(share)}</b>
        </li>
      {/each}
    </ul>
    <div class="pixels note">
      <Pixels {scene} />
      <p>The model sees only these 16 × 16 pixels. The percentages show its confidence.</p>
    </div>
  </div>
  <Picker {scene} />
  <Status {training} />
</Chapter>

<style>
  .choice {
    display: grid;
    grid-template: 1fr auto / min(52%, 100dvh / var(--zoom, 1) - 19rem) minmax(0, 1fr);
    gap: 0.6rem 3.5cqw;
  }

  .picture {
    grid-row: span 2;
  }

  ul {
    display: grid;
    align-content: center;
    gap: 1.4cqw;
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    justify-content: space-between;
    gap: 0.3rem;
    padding: 0.5em 0.65em;
    border: 2px solid var(--line);
    border-radius: 0.55em;
    background: linear-gradient(var(--tint), var(--tint)) left / var(--share) 100% no-repeat;
    font-size: clamp(0.82rem, 2.9cqw, 1.5rem);
    line-height: 1.25;
    transition: background-size 0.25s;
  }

  .chosen {
    border-color: var(--colour);
    font-weight: 640;
  }

  .pixels {
    display: grid;
    grid-template-columns: max(2.5rem, 11cqw) minmax(0, 1fr);
    align-items: center;
    gap: 0.7rem;
  }

  @container (width < 34rem) {
    .choice {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    .picture {
      grid-row: auto;
    }

    .pixels {
      grid-column: span 2;
    }
  }
</style>
