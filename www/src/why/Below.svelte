<!-- @component What follows the live panels. -->
<script lang="ts">
  import Engines from "../figure/Engines.svelte";
  import Figure from "../figure/Figure.svelte";
  import Symbols from "./Symbols.svelte";
</script>

<Figure />
<Symbols />
<Engines />
