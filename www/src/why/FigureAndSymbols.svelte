<!-- @component The figure and the explanations under the live panels. They are downloaded later. -->
<script lang="ts">
  import Engines from "../figure/Engines.svelte";
  import Figure from "../figure/Figure.svelte";
  import Symbols from "./Symbols.svelte";
</script>

<Figure />
<Symbols />
<Engines />
