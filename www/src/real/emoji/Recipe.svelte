<!-- @component What the model learned from, the settings of its run, and what not to conclude. -->
<script lang="ts">
  import notice from "zeroshot-lab/wasm/NOTICE.md?raw";
  import { save } from "../../draw/download.js";
  import Choice from "../../shell/Choice.svelte";
  import Slider from "../../shell/Slider.svelte";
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
    <h3>What it learned from</h3>
    <p class="note">Pictures and captions such as these, and never a label.</p>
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
        Shuffled, each picture gets another’s caption, and there is nothing to learn.
      </p>
    </div>
    <div class="row">
      <b class="number">Split {address.reading.texts.seed}</b>
      <button onclick={() => address.edit({ seed: lab.freshSeed() })}>Draw another split</button>
    </div>
    <Slider
      label="Passes over the pictures"
      name="emoji_epochs"
      value={live.emoji_epochs}
      range={[1, 200, 1]}
      text={counted(live.emoji_epochs, "epoch")}
      onslide={(emoji_epochs) => address.slide({ emoji_epochs })}
    />
    <div class="row">
      <b aria-hidden="true">Engine</b>
      <Choice
        label="Engine"
        options={ENGINES}
        value={live.engine}
        onchoose={(engine) => address.edit({ engine })}
      />
      <p class="note">Auto uses the CPU, unless a long run proves faster on WebGPU.</p>
    </div>
    <p><a href={SWEEP}>Sweep the share of words in the workbench</a></p>
  </div>

  <div class="card stack">
    <h3>Read it with care</h3>
    <ul class="caveats">
      <li>
        <b>The text encoder only adds up the words that it knows.</b> It has not met most words of the
        templates, which widens their gap to real captions. Everyday synonyms are often unknown too.
      </li>
      <li>
        <b>The captions run out.</b> A class has only
        {pools ? `${Math.min(...pools)} to ${Math.max(...pools)}` : "a few"} held-out ones, which is partly
        why the curve flattens.
      </li>
      <li>
        <b>The pictures are simple.</b> The image encoder starts from fixed measures of edges and colours.
        Variants and look-alikes of a tested emoji are kept out of pre-training.
      </li>
      <li>
        <b>This is one split of a small sample,</b> and another differs by a few points. No exact value
        is known: the supervised classifier only stands in for the direct route.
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
  10 classes are this lab’s merging of Unicode’s subgroups.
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
