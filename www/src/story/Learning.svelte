<!-- @component Step 2: the similarity matrix of a batch, which sharpens as the model trains. -->
<script lang="ts">
  import { interpolateLab } from "d3-interpolate";
  import Picture from "../scenes/Picture.svelte";
  import Transport from "../shell/Transport.svelte";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";
  import Chapter from "./Chapter.svelte";
  import { trainModel } from "./model.svelte.js";
  import Status from "./Status.svelte";

  const { address, theme } = getApp();
  const training = trainModel(1);
  const frame = $derived(training.snapshot.value);
  const batch = $derived(frame?.scenes?.batch ?? []);
  const colour = $derived(interpolateLab(theme.palette.page, theme.palette.clip));
</script>

<Chapter
  heading="The model learns by matching pictures with their captions"
  figure={["The similarity matrix of a batch", "story-matrix"]}
>
  {#snippet before()}
    <p>
      Here are a few training pictures and their captions. Each row is one caption, and shows the
      model’s probability that it belongs to each picture. The correct matches lie on the diagonal.
    </p>
  {/snippet}
  {#snippet after()}
    <p>
      The model has two <b>encoders</b>, small neural networks that turn a picture or a sentence
      into a list of {address.reading.live.embedding_dim} numbers called an <b>embedding</b>. A
      picture and a sentence match when their embeddings point in a similar direction, which is
      measured by <b>cosine similarity</b>.
    </p>
    <p>
      A <b>pair</b> is a picture with its caption. Each training step takes a <b>batch</b> of {address
        .reading.live.batch} pairs. The step moves a picture’s embedding towards that of its own caption,
      and away from those of the other captions.
    </p>
    <p class="note">
      “New seed” trains the model again, with new random pairs and starting weights.
    </p>
  {/snippet}

  {#if batch.length > 0}
    <table>
      <caption class="visually-hidden">
        For each caption, the probability that the model gives to each picture
      </caption>
      <thead>
        <tr>
          <th scope="col" class="note">Which picture does the caption belong to?</th>
          {#each batch as { scene } (scene)}<th scope="col"><Picture {scene} /></th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each batch as { caption, shares }, row (caption)}
          <tr>
            <th scope="row">“{caption}”</th>
            {#each shares as share, column (column)}
              <td
                class={["number", { own: row === column }]}
                style:background={colour(0.55 * share)}
              >
                {percent(share)}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  <div class="run">
    <p class="number" data-testid="step">
      Training step {frame?.step ?? 0} of {frame?.steps ?? "…"}
    </p>
    <Transport {training} />
  </div>
  <Status {training} />
</Chapter>

<style>
  table {
    width: 100%;
    border-spacing: 0.5cqw;
    table-layout: fixed;
    font-size: clamp(0.7rem, 2cqw, 1rem);
  }

  th {
    padding: 0;
    font-weight: 520;
    line-height: 1.2;
  }

  th:first-child {
    width: 30%;
    padding-right: 1cqw;
    text-align: right;
  }

  td {
    height: clamp(2.4rem, 7.2dvh / var(--zoom, 1), 3.4rem);
    padding: 0;
    border-radius: 0.4rem;
    text-align: center;
  }

  .own {
    box-shadow: inset 0 0 0 2px var(--clip);
    font-weight: 660;
  }

  .run {
    display: grid;
    grid-template-columns: 30% minmax(0, 1fr);
    align-items: center;
    gap: 1.5cqw;
  }

  .run p {
    font-size: clamp(0.75rem, 2cqw, 0.9rem);
    text-align: right;
  }
</style>
