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
    text="Images and captions are linked by a list of shared patterns, from strong to weak. An encoder has room in its embedding for only a few of them, so it keeps the strongest."
  />
</p>

<Decomposition />
<Race />
<Figure presets={{ widths: "Against width", "batch-sizes": "Against batch" }} />
