<!-- @component A slider for how often captions mention a trait. -->
<script lang="ts">
  import type { Trait } from "zeroshot-lab";
  import Slider from "../shell/Slider.svelte";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";
  import { TRAITS } from "./words.js";

  const { trait }: { trait: Trait } = $props();
  const { address } = getApp();
  const name = $derived(`mention_${trait}` as const);
  const value = $derived(address.reading.live[name]);
</script>

<Slider
  label="Captions that {TRAITS[trait].mentioned}"
  {name}
  {value}
  range={[0, 1, 0.05]}
  text={percent(value)}
  ends={["none", "all"]}
  onslide={(to) => address.slide({ [name]: to })}
/>
