<!-- @component A real pretrained model on the scenes, precomputed. It too cannot tell which way an animal faces. -->
<script lang="ts">
  import { getApp } from "../../state/app.js";
  import { fixed, percent } from "../../words.js";
  import data from "./precomputed/scenes.json";

  /** `scene` is the position of the scene that is shown beside its mirror image. */
  const { scene = 0 }: { scene?: number } = $props();
  const { lab, panels } = getApp();
  const id = $props.id();
  const TITLE = "A real model has the same blind spot";
  const QUESTIONS: Record<string, string> = {
    animal: "Which animal?",
    place: "Which place?",
    time: "Day or night?",
    count: "One or two?",
    facing: "Left or right?",
  };
  const { classes, labels } = lab.scenes.questions.facing;
  /** The direction changes fastest along the list of scenes, so these two differ only in it. */
  const pair = $derived([scene - (scene % 2), scene - (scene % 2) + 1]);
  const accuracyOf = (name: string): string =>
    percent(data.traits.find(({ trait }) => trait === name)?.accuracy ?? NaN);
</script>

<figure class="card" aria-labelledby={id} {@attach panels.mark(TITLE, "real-model-on-scenes")}>
  <h3 {id}>{TITLE}</h3>
  <p>
    Google’s SigLIP was trained on real pictures and captions from the web. On our animal pictures,
    its accuracy is {accuracyOf("animal")} for the animal, but <b>{accuracyOf("facing")}</b> for the direction.
    Tossing a coin gets 50%.
  </p>
  <div class="both">
    <div>
      <dl class="number">
        {#each data.traits as { trait, accuracy, prompts } (trait)}
          <div class={{ main: trait === "facing" }} title={prompts.join("\n")}>
            <dt>{QUESTIONS[trait]}</dt>
            <dd>
              <span class="track" style:--share={accuracy} style:--chance={1 / prompts.length}
              ></span>
              <span data-testid="real-model-{trait}">{percent(accuracy)}</span>
            </dd>
          </div>
        {/each}
      </dl>
      <p class="note">Accuracy on the 128 scenes. The dark line marks guessing.</p>
    </div>
    <div class="pair">
      {#each pair as own (own)}
        {const scores = $derived(data.facing[own] ?? [])}
        {const chosen = $derived(scores.indexOf(Math.max(...scores)))}
        <div class="note number">
          <img
            src="data:image/svg+xml,{encodeURIComponent(lab.scenePicture(own))}"
            alt={lab.scenes.scenes[own]?.description}
          />
          {#each classes as name, at (name)}
            <p class={{ chosen: at === chosen }}>
              <span>“facing {name}”</span>
              <span>{fixed(scores[at] ?? NaN, 4)}</span>
            </p>
          {/each}
          <p class={{ problem: chosen !== labels[own] }}>
            Its choice is {chosen === labels[own] ? "correct" : "wrong"}.
          </p>
        </div>
      {/each}
    </div>
  </div>
  <p class="note">
    These values were precomputed with {data.model} and one plain prompt per class. The scores under the
    pictures are cosine similarities. This result agrees with the theory. But SigLIP’s training captions
    are not public, so we cannot confirm that they are the cause.
  </p>
</figure>

<style>
  figure {
    display: grid;
    gap: 0.5rem;
  }

  .both {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 0.7rem 2rem;
  }

  .both > :first-child {
    flex: 1 1 16rem;
  }

  dl > div,
  dd {
    display: grid;
    align-items: center;
    gap: 0.5rem;
  }

  dl > div {
    grid-template-columns: 7rem minmax(0, 1fr);
    margin-bottom: 0.45rem;
    --colour: var(--edge);
  }

  dd {
    grid-template-columns: minmax(0, 1fr) 2.6rem;
    text-align: right;
  }

  dl > .main {
    font-weight: 680;
    --colour: var(--indirect);
  }

  .track {
    position: relative;
    height: 1rem;
    border-radius: 0.2rem;
    background: linear-gradient(90deg, var(--colour) calc(100% * var(--share)), var(--page) 0);
  }

  .track::after {
    content: "";
    position: absolute;
    inset: -2px auto -2px calc(100% * var(--chance));
    border-left: 2px solid var(--ink);
  }

  .pair {
    display: grid;
    flex: 0 1 18rem;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.8rem;
  }

  img {
    display: block;
    width: 100%;
    margin-bottom: 0.25rem;
    border-radius: 0.5rem;
    aspect-ratio: 1;
  }

  .pair p {
    display: flex;
    justify-content: space-between;
  }

  .chosen {
    color: var(--ink);
    font-weight: 640;
  }
</style>
