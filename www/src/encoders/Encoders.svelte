<!-- @component The fourth screen: what the encoders learn. -->
<script lang="ts">
  import Figure from "../figure/Figure.svelte";
  import Explained from "../shell/Explained.svelte";
  import Worlds from "../shell/Worlds.svelte";
  import Decomposition from "./Decomposition.svelte";
  import Race from "./Race.svelte";
</script>

<Worlds question="What do the encoders learn?" />
<p class="lead">
  <Explained
    text="All that links images to captions is a sum of matched patterns, each with a strength. An embedding has room for only the first few."
  />
</p>

<Decomposition />
<Race />
<Figure presets={{ widths: "Against width", "batch-sizes": "Against batch" }} />
