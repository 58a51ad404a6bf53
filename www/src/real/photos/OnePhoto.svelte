<!-- @component One photo, and its similarity to each class and to each prompt. -->
<script lang="ts">
  import { classColour } from "../../draw/palette.js";
  import Dialog from "../../shell/Dialog.svelte";
  import { getApp } from "../../state/app.js";
  import { clipped, fixed, messageOf } from "../../words.js";
  import type { Session, Sorted } from "./session.svelte.js";

  interface Props {
    session: Session;
    path: string;
    onclose: () => void;
  }

  interface Row {
    name: string;
    place: number;
    score: number;
    prompts: { text: string; score: number }[];
  }

  const { session, path, onclose }: Props = $props();
  const { theme } = getApp();
  const photo = $derived(session.photos.find((own) => own.path === path));
  const { predictions, report } = $derived(session.analysis);
  const label = $derived(
    report?.understood.classes[predictions?.label[predictions.names.indexOf(path)] ?? -1],
  );
  let rows = $state.raw<Row[]>([]);
  let error = $state<string>();
  const scores = $derived(rows.flatMap(({ score }) => score));
  const [least, most] = $derived([Math.min(0, ...scores), Math.max(...scores)]);

  async function rowsOf(embedding: Float32Array, { prompts, dataset }: Sorted): Promise<Row[]> {
    const [set] = dataset.sets;
    if (!set) return [];
    const found = await session.evaluator.similarities(embedding, set);
    const scored = prompts.texts.map((text, at) => ({ text, score: found.prompts[at] ?? NaN }));
    const all = prompts.classes.map((name, place) => {
      const own = scored.filter((_, at) => prompts.owners[at] === place);
      return { name, place, score: found.classes[place] ?? NaN, prompts: own };
    });
    return all.sort((a, b) => b.score - a.score);
  }

  $effect(() => {
    if (!photo || !session.sorted) return;
    rowsOf(photo.embedding, session.sorted).then(
      (found) => (rows = found),
      (cause) => (error = messageOf(cause)),
    );
  });
</script>

<Dialog title={clipped(path, 90)} shape="wide" {onclose}>
  <div class="beside">
    <div class="picture">
      <img src={photo?.url} alt={path} />
      <p>
        {#if rows[0]}The model says <b>{rows[0].name}</b>.{/if}
        {#if label !== undefined}Its label is <b>{label}</b>.{/if}
      </p>
      <p class="note">
        A score is a cosine similarity between embeddings, from −1 to 1. It is not a probability:
        even a good match is small, often near 0.1 with SigLIP and 0.3 with CLIP. A class is scored
        by the mean embedding of its prompts, and the highest score wins.
      </p>
    </div>
    <div class="stack" data-testid="similarities">
      {#if error}<p class="problem" role="alert">{error}</p>{/if}
      {#if !session.sorted}<p>This photo will have scores once there are prompts.</p>{/if}
      {#each rows as { name, place, score, prompts }, rank (name)}
        <details open={rank < 2}>
          <summary>
            <span class="line">
              <b>{name}</b>
              <span class="track">
                <span
                  style:width="{(100 * (score - least)) / (most - least || 1)}%"
                  style:background={classColour(theme.palette, place)}
                ></span>
              </span>
              <b class="number">{fixed(score, 3)}</b>
            </span>
          </summary>
          <ul class="note">
            {#each prompts as { text, score }, at (at)}
              <li>
                <span>
                  {clipped(text, 200)}
                  {#if session.access.texts.get(text)?.isCut}<b class="problem">(cut)</b>{/if}
                </span>
                <span class="number">{fixed(score, 3)}</span>
              </li>
            {/each}
          </ul>
        </details>
      {/each}
    </div>
  </div>
</Dialog>

<style>
  .picture {
    display: grid;
    flex: 0 1 20rem;
    gap: 0.5rem;
  }

  img {
    width: 100%;
    max-height: min(20rem, 38vh);
    border-radius: 0.5rem;
    object-fit: contain;
  }

  .stack {
    gap: 0.15rem;
    overflow-wrap: anywhere;
  }

  summary {
    padding: 0.15rem 0;
  }

  .line {
    display: inline-grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 3.3rem;
    align-items: center;
    gap: 0.6rem;
    width: calc(100% - 1.3rem);
  }

  .number {
    flex: none;
    text-align: right;
  }

  .track > span {
    display: block;
    min-width: 2px;
    height: 0.7rem;
    border-radius: 0.2rem;
  }

  ul {
    margin-bottom: 0.3rem;
    padding: 0 0.35rem 0 1rem;
  }

  li {
    display: flex;
    justify-content: space-between;
    gap: 1rem;
  }
</style>
