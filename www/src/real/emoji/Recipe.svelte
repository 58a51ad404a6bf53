<!-- @component What the model learned from, the settings of its run, and what not to conclude. -->
<script lang="ts">
  import notice from "zeroshot-lab/wasm/NOTICE.md?raw";
  import { save } from "../../draw/download.js";
  import Choice from "../../shell/Choice.svelte";
  import { getApp } from "../../state/app.js";
  import { counted } from "../../words.js";
  import { switchLabels } from "./names.js";
  import type { Session } from "./session.svelte.js";
  import Tile from "./Tile.svelte";

  const { session }: { session: Session } = $props();
  const { lab, address } = getApp();
  const LABELS = { classes: "10 classes", groups: "Unicode’s 9 groups" };
  const CAPTIONS = { real: "Real", shuffled: "Shuffled" };
  const SWEEP = "#v=1&experiment=emoji&seeds=3&screen=workbench&words_kept=0.05,0.1,0.2,0.4,0.6,1";
  const EPOCHS = [1, 5, 20, 50, 200];
  const ENGINES = { auto: "Auto", cpu: "CPU", webgpu: "WebGPU" };

  const live = $derived(address.reading.live);
  const summary = $derived(session.model?.summary);
  const pools = $derived(
    session.sorting.value?.classes.filter(({ label }) => label).map(({ pool }) => pool),
  );

  const saveNotice = (): void =>
    save("emoji-licences.md", new Blob([notice], { type: "text/markdown" }));
</script>

<div class="halves">
  <div class="card stack">
    <h3>What the model learned from</h3>
    <p class="note">It saw pictures with captions such as these. It never saw a label.</p>
    {#if summary && session.sheet}
      <ul class="examples">
        {#each summary.examples as [tile, caption], position (position)}
          <li><Tile sheet={session.sheet} {tile} />{caption || "(no words)"}</li>
        {/each}
      </ul>
      <details>
        <summary>The {counted(summary.vocabulary.length, "word")} that it knows</summary>
        <p class="note">{summary.vocabulary.join(", ")}</p>
      </details>
    {/if}
  </div>

  <div class="card stack">
    <h3>Change the experiment</h3>
    <div class="row">
      <b aria-hidden="true">Labels</b>
      <Choice
        label="Labels"
        options={LABELS}
        name="emoji_labels"
        value={live.emoji_labels}
        onchoose={(labels) => address.edit(switchLabels(address.reading, labels))}
      />
    </div>
    <div class="row">
      <b aria-hidden="true">Captions</b>
      <Choice
        label="Captions"
        options={CAPTIONS}
        name="emoji_captions"
        value={live.emoji_captions}
        onchoose={(emoji_captions) => address.edit({ emoji_captions })}
      />
      <p class="note">
        Shuffling gives each picture the caption of another, so there is nothing to learn.
      </p>
    </div>
    <div class="row">
      <b class="number">Train/test split {address.reading.texts.seed}</b>
      <button onclick={() => address.edit({ seed: lab.freshSeed() })}>Draw another split</button>
    </div>
    <div class="row">
      <b aria-hidden="true">Epochs</b>
      <Choice
        label="Epochs"
        name="emoji_epochs"
        options={Object.fromEntries([...EPOCHS, live.emoji_epochs].map((n) => [n, String(n)]))}
        value={String(live.emoji_epochs)}
        onchoose={(emoji_epochs) => address.edit({ emoji_epochs })}
      />
      <p class="note">An epoch is one pass of training over all the pictures.</p>
    </div>
    <div class="row">
      <b aria-hidden="true">Engine</b>
      <Choice
        label="Engine"
        options={ENGINES}
        value={live.engine}
        onchoose={(engine) => address.edit({ engine })}
      />
      <p class="note">
        Auto trains on the CPU, unless a timing shows that WebGPU is faster for a long run.
      </p>
    </div>
    <p><a href={SWEEP}>Plot accuracy against the fraction of words kept</a></p>
  </div>

  <div class="card stack">
    <h3>Limits of this experiment</h3>
    <ul class="caveats">
      <li>
        <b>The text encoder only adds up the words that it knows.</b> Most words of the templates did
        not occur in training, which is one reason why templates do worse than real captions. Many everyday
        synonyms are unknown too.
      </li>
      <li>
        <b>There are few real captions to use as prompts.</b> A class has only
        {pools ? `${Math.min(...pools)} to ${Math.max(...pools)}` : "a few"} captions that were kept out
        of training, which is partly why the curve flattens.
      </li>
      <li>
        <b>The pictures are simple.</b> The image encoder starts from fixed features that measure edges
        and colours. Variants and look-alikes of the test emoji are excluded from pre-training.
      </li>
      <li>
        <b>The data set is small.</b> Another train/test split changes the accuracy by a few percentage
        points. The best possible accuracy is unknown, and the supervised classifier, which is trained
        on labels, only approximates it.
      </li>
    </ul>
  </div>
</div>

<p class="note" data-testid="credits">
  Pictures, redrawn at 32 pixels: <a href="https://github.com/jdecked/twemoji">Twemoji</a> by
  Twitter (<a href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a>),
  <a href="https://github.com/googlefonts/noto-emoji">Noto Emoji</a> by Google (Apache 2.0) and
  <a href="https://github.com/microsoft/fluentui-emoji">Fluent Emoji</a> by Microsoft (MIT).
  Captions and groups: Unicode CLDR (Unicode licence), through Miles Johnson’s Emojibase (MIT). The
  lab made the 10 classes by merging Unicode’s subgroups.
  <button class="inline" onclick={saveNotice}>Download the licences</button>
</p>

<style>
  .card {
    align-content: start;
    gap: 0.55rem;
  }

  .row > b {
    min-width: 4rem;
  }

  .row {
    row-gap: 0.15rem;
  }

  ul {
    display: grid;
    gap: 0.45rem;
    padding: 0;
    font-size: 0.84rem;
    list-style: none;
  }

  .examples li {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    line-height: 1.25;
  }
</style>
