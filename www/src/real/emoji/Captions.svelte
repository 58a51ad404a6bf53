<!-- @component The slider that plays the part of θ, and how pre-training is going. -->
<script lang="ts">
  import Slider from "../../shell/Slider.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, duration, percent } from "../../words.js";
  import type { Session } from "./session.svelte.js";
  import Tile from "./Tile.svelte";

  const { session }: { session: Session } = $props();
  const { address } = getApp();
  const { words_kept, emoji_captions } = $derived(address.reading.live);
  const { model, progress, trained } = $derived(session);
  const summary = $derived(session.summary.value);
  const example = $derived(summary?.examples[2]);
  const engine = $derived(trained.isStale ? progress?.engine : model?.engine);
</script>

<div class="card controls">
  <Slider
    label="How much of each caption is kept?"
    name="words_kept"
    value={words_kept}
    range={[0, 1, 0.05]}
    text="{percent(words_kept)} of the words"
    ends={["none", "all"]}
    onslide={(words_kept) => address.slide({ words_kept })}
  />
  <p class={["example", { stale: session.summary.isStale }]}>
    {#if session.sheet && example}
      <Tile sheet={session.sheet} tile={example[0]} />
      <span>{example[1] ? `“${example[1]}”` : "Every word was deleted."}</span>
    {/if}
  </p>
  <p class="note number">
    The model’s vocabulary has {summary ? counted(summary.vocabulary.length, "word") : "… words"}.
  </p>
  {#if trained.error && !trained.isStale}
    <p class="problem" role="alert">
      {trained.error} <button class="inline" onclick={() => session.retry()}>Try again</button>
    </p>
  {:else}
    <div class="row note">
      <span role="status" data-testid="training">
        {#if trained.isStale}
          {progress ? "Pre-training…" : "Preparing the pictures…"}
        {:else if model}
          Pre-trained on {counted(
            model.summary.pairs,
            emoji_captions === "real" ? "pair" : "mismatched pair",
          )} in {duration(model.seconds)}.
        {/if}
      </span>
      {#if trained.isStale}
        <progress
          aria-label="Pre-training"
          value={progress?.engine.download ?? progress?.share ?? 0}
        ></progress>
      {/if}
    </div>
  {/if}
  {#if engine && (engine.name === "webgpu" || engine.fellBack)}
    <p class={engine.fellBack ? "problem" : "note"} data-testid="engine" aria-live="polite">
      {engine.reason}
    </p>
  {/if}
</div>

<style>
  .example {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    min-height: 2.3rem;
    font-size: 0.84rem;
    line-height: 1.25;
  }

  progress {
    flex: 1;
    width: 3rem;
    height: 0.8rem;
  }
</style>
