<!-- @component The second screen: what makes a good prompt. -->
<script lang="ts">
  import Figure from "../figure/Figure.svelte";
  import Finite from "../finite/Finite.svelte";
  import Explained from "../shell/Explained.svelte";
  import Worlds from "../shell/Worlds.svelte";
  import { getApp } from "../state/app.js";
  import { Results } from "../state/results.svelte.js";
  import Gaussian from "./Gaussian.svelte";
  import Scenes from "./Scenes.svelte";

  const { lab, address } = getApp();
  const results = new Results(lab, address);
</script>

<Worlds screen="prompts" question="What makes a good prompt?" />
<p class="lead">
  <Explained
    text={address.reading.abilities.has_scenes
      ? "A prompt is a sentence that stands for a class. Change how many prompts the model gets, and of which kind. The model itself stays the same."
      : "A prompt is a sentence that stands for a class. A model can fail because the captions leave something out, or because the prompts are unlike real captions."}
  />
</p>

{#if address.reading.abilities.has_scenes}
  <Scenes {results} />
{:else if address.isFinite}
  <Finite {results} />
{:else}
  <Gaussian {results} />
{/if}
<Figure />
