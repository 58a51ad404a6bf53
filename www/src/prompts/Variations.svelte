<!-- @component The world beyond the paper's: more classes, unequal ones, and shifted pre-training. -->
<script lang="ts">
  import Slider from "../shell/Slider.svelte";
  import { getApp } from "../state/app.js";
  import { CLASSES, percent } from "../words.js";
  import ImageShift from "./ImageShift.svelte";

  const { address } = getApp();
  const live = $derived(address.reading.live);
  const last = $derived(CLASSES[live.classes - 1]);
</script>

<div class="card sliders">
  <Slider
    label="Classes"
    name="classes"
    value={live.classes}
    range={[2, CLASSES.length, 1]}
    text={String(live.classes)}
    onslide={(classes) => address.slide({ classes })}
  />
  <Slider
    label="Which class is more common?"
    name="prior"
    value={live.prior}
    range={[0.05, 0.95, 0.05]}
    text="{percent(1 - live.prior)} : {percent(live.prior)}"
    ends={[CLASSES[0], last ?? ""]}
    onslide={(prior) => address.slide({ prior })}
  />
  <ImageShift />
</div>
