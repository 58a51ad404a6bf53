<!-- @component The fourth screen: what the encoders learn. -->
<script lang="ts">
  import Figure from "../figure/Figure.svelte";
  import Mentions from "../scenes/Mentions.svelte";
  import Explained from "../shell/Explained.svelte";
  import Fold from "../shell/Fold.svelte";
  import Worlds from "../shell/Worlds.svelte";
  import { getApp } from "../state/app.js";
  import Decomposition from "./Decomposition.svelte";
  import Race from "./Race.svelte";
  import Scenes from "./Scenes.svelte";

  const { address } = getApp();
</script>

<Worlds screen="encoders" question="What do the encoders learn?" />
<p class="lead">
  <Explained
    text="A pattern is a pair of correlated features, one of the image and one of its caption. Its strength is their canonical correlation. An embedding has few dimensions, so it keeps only the strongest patterns."
  />
</p>

{#if address.reading.abilities.has_scenes}
  <div class="stack">
    <Scenes />
    <div>
      <Mentions />
      <Fold
        title="Compare four training objectives"
        hint="CLIP, VICReg, the spectral loss and Barlow Twins"
      >
        <Race />
      </Fold>
    </div>
  </div>
  <Figure />
{:else}
  <Decomposition />
  <Race />
  <Figure presets={{ widths: "Against width", "batch-sizes": "Against batch" }} />
{/if}
