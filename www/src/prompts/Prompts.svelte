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
    text="Prompts tell the model which captions mean which class. Two errors remain with any amount of data: what captions leave out, and what prompts get wrong."
  />
</p>

{#if address.isFinite}
  <Finite {results} />
{:else}
  <Gaussian {results} />
{/if}
<Figure />
