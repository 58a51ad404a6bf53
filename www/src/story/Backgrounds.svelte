<!-- @component Step 5: captions about places make the model name an animal by its background. -->
<script lang="ts">
  import Mention from "../scenes/Mention.svelte";
  import Vote from "../scenes/Vote.svelte";
  import Wall from "../scenes/Wall.svelte";
  import { sceneWith } from "../scenes/words.js";
  import Choice from "../shell/Choice.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";
  import Accuracies from "./Accuracies.svelte";
  import Chapter from "./Chapter.svelte";
  import { trainModel } from "./model.svelte.js";
  import Status from "./Status.svelte";

  const { lab, address } = getApp();
  const training = trainModel();
  /** A row for each animal, and a column for each place. */
  const scenes = [0, 1, 2, 3].flatMap((animal) =>
    [0, 1, 2, 3].map((place) => sceneWith(lab, [animal, place, 0, 0, 1])),
  );
  const lostCow = sceneWith(lab, [0, 1, 0, 0, 1]);
  const flow = new Answer(
    () => address.reading.world_key,
    () => lab.flow(address.reading.link, lostCow),
  );
  const votes = $derived(flow.value?.images.find(({ index }) => index === lostCow)?.indirect);
  const live = $derived(address.reading.live);
</script>

<Chapter
  heading="A cow in the desert is called a camel"
  figure={["Every animal in every place", "story-backgrounds"]}
>
  {#snippet before()}
    <p>
      Now most captions name the place, and few name the animal. Each animal is in its usual habitat
      {percent(live.at_home)} of the time, so “an animal in the desert” votes for camel.
    </p>
  {/snippet}
  {#snippet after()}
    <p>
      Here each animal’s prompts are captions of that animal, made in the same way as the training
      captions. We call such prompts <b>real captions</b>. Most of them name the place. The model
      therefore guesses the animal from the background, and is wrong when the animal is outside its
      usual habitat.
    </p>
    <p>
      You can fix this in two ways. Make more captions name the animal, or use <b>templates</b> as prompts.
      A template is a fixed phrase with a gap for the class name, such as “a …”, so it does not mention
      the place.
    </p>
  {/snippet}

  <div class="parts">
    <Wall {scenes} columns={4} answers={training.snapshot.value?.scenes?.answers} />
    <div class="stack">
      <Accuracies {training} />
      <div class="field-set" data-testid="lost-cow">
        <p class="note">The indirect predictor’s probabilities for the cow in the desert</p>
        <Vote shares={votes ?? []} />
      </div>
      <Mention trait="animal" />
      <div class="field-set">
        <b>Prompts</b>
        <Choice
          label="Prompts"
          name="prompts"
          options={{ unbiased: "Real captions", template: "Templates" } as Record<string, string>}
          value={live.prompts}
          onchoose={(prompts) => address.show({ prompts })}
        />
      </div>
    </div>
  </div>
  <Status {training} />
</Chapter>

<style>
  .parts {
    display: grid;
    grid-template-columns: min(52%, 100dvh / var(--zoom, 1) - 19.5rem) minmax(0, 1fr);
    align-items: center;
    gap: 0.7rem 3.5cqw;
  }

  .stack {
    gap: 2.6cqw;
  }

  .field-set {
    display: grid;
    gap: 0.2rem;
  }

  @container (width < 34rem) {
    .parts {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
