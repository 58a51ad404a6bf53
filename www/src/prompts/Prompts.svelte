<!-- @component The second screen: what makes a good prompt. -->
<script lang="ts">
  import Figure from "../figure/Figure.svelte";
  import Finite from "../finite/Finite.svelte";
  import Explained from "../shell/Explained.svelte";
  import Worlds from "../shell/Worlds.svelte";
  import { getApp } from "../state/app.js";
  import { Results } from "../state/results.svelte.js";
  import Gaussian from "./Gaussian.svelte";

  const { lab, address } = getApp();
  const results = new Results(lab, address);
</script>

<Worlds question="What makes a good prompt?" />
<p class="lead">
  <Explained
    text="A prompt is a sentence that stands for a class, such as “a photo of a cat”. Even with unlimited data, a model can fail because the captions leave something out or because the prompts are unlike real captions."
  />
</p>

{#if address.isFinite}
  <Finite {results} />
{:else}
  <Gaussian {results} />
{/if}
<Figure />
