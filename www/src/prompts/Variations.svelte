<!-- @component The world beyond the paper's: more classes, unequal ones, and shifted pre-training. -->
<script lang="ts">
  import Slider from "../shell/Slider.svelte";
  import { getApp } from "../state/app.js";
  import { CLASSES, percent } from "../words.js";

  const { address } = getApp();
  const live = $derived(address.reading.live);
  const last = $derived(CLASSES[live.classes - 1]);
</script>

<div class="card sliders">
  <Slider
    label="Classes"
    value={live.classes}
    range={[2, CLASSES.length, 1]}
    text={String(live.classes)}
    onslide={(classes) => address.slide({ classes, top_k: Math.min(live.top_k, classes - 1) })}
  />
  <Slider
    label="Which are more common?"
    value={live.prior}
    range={[0.05, 0.95, 0.05]}
    text="{percent(1 - live.prior)} : {percent(live.prior)}"
    ends={[CLASSES[0], last ?? ""]}
    onslide={(prior) => address.slide({ prior })}
  />
  <Slider
    label="Shift the pre-training images"
    value={-live.image_shift}
    range={[-0.8, 0.8, 0.02]}
    text="τ = {live.image_shift.toFixed(2)}"
    ends={["cat-like", live.classes === 2 ? "dog-like" : "the reverse"]}
    onslide={(value) => address.slide({ image_shift: -value })}
  />
  <Slider
    label="Broaden the pre-training images"
    value={live.image_broadening}
    range={[-0.3, 0.3, 0.01]}
    text="κ = {live.image_broadening.toFixed(2)}"
    ends={["typical", "unusual"]}
    onslide={(image_broadening) => address.slide({ image_broadening })}
  />
</div>
