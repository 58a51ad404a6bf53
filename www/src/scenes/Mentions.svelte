<!-- @component The sliders for how often captions mention each trait, with one picture's captions as an example. -->
<script lang="ts">
  import Fold from "../shell/Fold.svelte";
  import { getApp } from "../state/app.js";
  import CaptionVotes from "./CaptionVotes.svelte";
  import Mention from "./Mention.svelte";
  import Picture from "./Picture.svelte";
  import { sceneWith } from "./words.js";

  const { lab } = getApp();
  const scene = sceneWith(lab, [0, 0, 0, 0, 1]);
</script>

<Fold title="Change what the captions mention">
  <div class="card stack">
    <div class="sliders">
      {#each lab.scenes.traits as [trait] (trait)}<Mention {trait} />{/each}
    </div>
    <div class="example">
      <div class="picture"><Picture {scene} /></div>
      <div class="captions"><CaptionVotes {scene} rows={6} showsVotes={false} /></div>
    </div>
  </div>
</Fold>

<style>
  .sliders {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(13.5rem, 100%), 1fr));
    align-items: end;
    gap: 0.5rem 1.2rem;
  }

  .example {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 0.5rem 1.5rem;
  }

  .picture {
    width: 10rem;
  }

  .captions {
    flex: 0 1 26rem;
    min-width: 0;
  }
</style>
