<!-- @component The sliders for how often the scenes' captions mention each trait. They wait in a fold. -->
<script lang="ts">
  import Mention from "../scenes/Mention.svelte";
  import Fold from "../shell/Fold.svelte";
  import { getApp } from "../state/app.js";

  const { lab } = getApp();
</script>

<Fold title="Change what the captions mention">
  <div class="card">
    {#each lab.scenes.traits as [trait] (trait)}<Mention {trait} />{/each}
  </div>
</Fold>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(13.5rem, 100%), 1fr));
    align-items: end;
    gap: 0.5rem 1.2rem;
  }
</style>
