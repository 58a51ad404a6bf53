<!-- @component Two sliders that make pre-training's images differ from the tested ones. -->
<script lang="ts">
  import Slider from "../shell/Slider.svelte";
  import { getApp } from "../state/app.js";
  import { fixed } from "../words.js";

  const { address } = getApp();
  const live = $derived(address.reading.live);
</script>

<Slider
  label="Shift the pre-training images"
  name="image_shift"
  value={-live.image_shift}
  range={[-0.8, 0.8, 0.02]}
  text="τ = {fixed(live.image_shift, 2)}"
  ends={["cat-like", live.classes === 2 ? "dog-like" : "less cat-like"]}
  onslide={(value) => address.slide({ image_shift: -value })}
/>
<Slider
  label="Broaden the pre-training images"
  name="image_broadening"
  value={live.image_broadening}
  range={[-0.3, 0.3, 0.01]}
  text="κ = {fixed(live.image_broadening, 2)}"
  ends={["typical", "unusual"]}
  onslide={(image_broadening) => address.slide({ image_broadening })}
/>
