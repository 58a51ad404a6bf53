<!-- @component The spectrum of the scenes, one pattern in pictures and sentences, and the traits that are kept. -->
<script lang="ts">
  import type { ScenePatterns } from "zeroshot-lab";
  import Slider from "../shell/Slider.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";
  import KeptTraits from "./KeptTraits.svelte";
  import PatternEnds from "./PatternEnds.svelte";
  import Strengths from "./Strengths.svelte";

  const { lab, address, panels } = getApp();
  const answer = new Answer<ScenePatterns>(
    () => address.reading.world_key,
    (late) => lab.scenePatterns(address.reading.link, late),
  );
  const patterns = $derived(answer.value?.patterns ?? []);
  /** The rank also counts the constant pattern, which says nothing and is left out here. */
  const wanted = $derived(address.reading.live.rank - 1);
  const most = $derived(answer.value ? patterns.length : wanted);
  const kept = $derived(Math.min(wanted, most));
</script>

<section class="stack">
  <h2 class="visually-hidden">The patterns, and the traits that they hold</h2>
  <div class="card controls">
    <Slider
      label="How many patterns does the embedding have room for?"
      name="rank"
      value={kept}
      range={[0, Math.max(1, most), 1]}
      text={counted(kept, "pattern")}
      ends={["narrow", "wide"]}
      onslide={(count) => address.slide({ rank: count + 1 })}
    />
  </div>
  {#if answer.error}<p class="problem" role="alert">{answer.error}</p>{/if}
  <div class={["halves", { stale: answer.isStale }]}>
    <div class="stack">
      <Strengths {patterns} {kept} />
      <!-- In the other worlds, images and captions have a panel each. -->
      <div class="stack" {@attach panels.mark("Caption pattern")}>
        <PatternEnds pattern={patterns[kept - 1]} number={kept} />
      </div>
    </div>
    <KeptTraits traits={answer.value?.traits ?? []} {kept} />
  </div>
</section>

<style>
  @media (width >= 62rem) {
    .halves {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
  }
</style>
