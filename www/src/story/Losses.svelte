<!-- @component Step 7: the three sources of error that the paper's theorems bound, and the ways on from here. -->
<script lang="ts">
  import type { Screen } from "zeroshot-lab";
  import Mention from "../scenes/Mention.svelte";
  import Choice from "../shell/Choice.svelte";
  import { Answer, atRest } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { exactValues } from "../state/results.svelte.js";
  import { NAMES, START } from "../state/screens.js";
  import { fixed } from "../words.js";
  import Chapter from "./Chapter.svelte";
  import { HOMES } from "./chapters.js";

  /** The largest loss that a bar shows, as a difference of probabilities. */
  const FULL = 0.5;
  const ONWARD: [Screen, string][] = [
    ["why", "Run the paper’s own experiment, Figure 2"],
    ["prompts", "What makes a good prompt?"],
    ["data", "How much data is enough?"],
    ["encoders", "What do the encoders learn?"],
    ["real", "Try it on real photos"],
  ];

  const { lab, address } = getApp();
  const live = $derived(address.reading.live);
  const exact = exactValues(lab, address);
  const learned = new Answer(
    () => `${address.reading.cell_key} ${address.isHeld}`,
    async (late) => {
      await atRest(late);
      // Typed prompts leave most captions without a vote. A learner must guess those, which no
      // number of pairs improves, so this loss is measured with real captions as prompts.
      const { link } = lab.edit(address.reading.link, { written_prompts: "" });
      return address.isHeld ? undefined : lab.estimation(link, late);
    },
  );
</script>

{#snippet loss(name: string, title: string, theorem: string, squared?: number, isStale = false)}
  {const size = $derived(squared === undefined ? undefined : Math.sqrt(squared))}
  <div class="loss">
    <h2>{title}</h2>
    <p class="note">{theorem}</p>
    <div class={["bar", { stale: isStale }]} aria-busy={isStale}>
      <div><span style:width="{(100 * Math.min(size ?? 0, FULL)) / FULL}%"></span></div>
      <b class="number" data-testid={name}>{size === undefined ? "…" : fixed(100 * size, 1)}</b>
    </div>
  </div>
{/snippet}

<Chapter
  heading="Zero-shot prediction has three sources of error"
  figure={["The three sources of error", "story-losses"]}
>
  {#snippet before()}
    <p>
      This lab is based on the paper <i>A Generalization Theory for Zero-Shot Prediction</i> (Mehta and
      Harchaoui, 2025). It proves that the gap between a zero-shot model and the direct predictor has
      only three sources. Each bar shows one of them, beside a setting that reduces it.
    </p>
  {/snippet}
  {#snippet after()}
    <ul>
      {#each ONWARD as [screen, words] (screen)}
        <li>
          <a
            href={START[screen]}
            onclick={(event) => {
              event.preventDefault();
              address.open(START[screen]);
              scrollTo(0, 0);
            }}
          >
            <b>{words}</b> <span class="note">{NAMES[screen]} →</span>
          </a>
        </li>
      {/each}
    </ul>
  {/snippet}

  <div class="losses">
    {@render loss(
      "captions",
      "Captions leave things out",
      "The paper’s Theorem 1 calls this residual dependence.",
      exact.value?.residual_term.value,
      exact.isStale,
    )}
    <Mention trait="animal" />

    {@render loss(
      "prompts",
      "Prompts differ from captions",
      "Theorem 1 calls this prompt bias.",
      exact.value?.prompt_bias.value,
      exact.isStale,
    )}
    <div class="control">
      <b>Prompts</b>
      <Choice
        label="Prompts"
        name="written_prompts"
        options={{ homes: "Place names only", captions: "Real captions" }}
        value={live.written_prompts ? "homes" : "captions"}
        onchoose={(kind) => address.edit({ written_prompts: kind === "homes" ? HOMES : "" })}
      />
    </div>

    {@render loss(
      "data",
      "There are too few pictures and prompts",
      "This causes estimation error, which Theorems 2 and 3 bound.",
      learned.value?.errors.estimation_error,
      learned.isStale,
    )}
    <div class="control">
      <b>Training pictures</b>
      <Choice
        label="Training pictures"
        name="pairs"
        options={{ 100: "100", 1000: "1,000", 8000: "8,000" } as Record<string, string>}
        value={String(live.pairs)}
        onchoose={(pairs) => address.show({ pairs })}
      />
    </div>
  </div>
  {#if exact.error ?? learned.error}
    <p class="problem" role="alert">{exact.error ?? learned.error}</p>
  {/if}
  <p class="note">
    Each bar shows an error in the predicted probabilities, in percentage points. It is not an
    accuracy. The first two are computed exactly. The third is measured on Theorem 2’s kernel
    estimator, a simpler model than CLIP, with real captions as prompts. The paper combines all
    three to bound the total error.
  </p>
</Chapter>

<style>
  .losses {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    align-items: center;
    gap: 4cqw;
    padding-bottom: 1.5cqw;
  }

  h2 {
    font-size: 1.15rem;
  }

  .bar {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 3.2rem;
    align-items: center;
    margin-top: 0.3rem;
  }

  .bar div {
    overflow: hidden;
    border-radius: 0.35rem;
    background: var(--page);
  }

  .bar span {
    display: block;
    height: 1.8rem;
    background: var(--indirect);
  }

  .bar b {
    font-size: 1.25rem;
    text-align: right;
  }

  .control {
    display: grid;
    gap: 0.2rem;
  }

  ul {
    display: grid;
    padding: 0;
    list-style: none;
  }

  a {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.6rem;
    padding: 0.5rem 0;
    border-top: 1px solid var(--edge);
    font-size: 0.92rem;
    text-decoration: none;
  }

  a:hover b {
    color: var(--indirect);
  }

  a span {
    white-space: nowrap;
  }

  @container (width < 34rem) {
    .losses {
      grid-template-columns: minmax(0, 1fr);
      gap: 0.4rem;
    }

    .loss:not(:first-child) {
      padding-top: 0.7rem;
      border-top: 1px solid var(--line);
    }
  }
</style>
