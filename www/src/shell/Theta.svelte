<!-- @component The slider for θ, which sets how much a caption tells. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import Slider from "./Slider.svelte";

  const { address } = getApp();
  const theta = $derived(address.reading.live.theta);
</script>

<Slider
  label="How much does the caption tell?"
  name="theta"
  value={theta}
  range={[0, 1, 0.01]}
  text="θ = {theta.toFixed(2)}"
  ends={["very little", "everything"]}
  onslide={(theta) => address.slide({ theta })}
/>
