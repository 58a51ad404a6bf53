<!-- @component The slider for the prompts' shift. It has the first class on the left, as the panels do. -->
<script lang="ts">
  import Slider from "../shell/Slider.svelte";
  import { getApp } from "../state/app.js";
  import { fixed } from "../words.js";
  import { RANGES, moved, placement } from "./placement.js";

  const { address } = getApp();
  const live = $derived(address.reading.live);
  const { prompt_shift } = $derived(placement(live));
</script>

<Slider
  label="Shift the prompts"
  name="prompt_shift"
  value={-prompt_shift}
  range={RANGES.prompt_shift}
  text="δ = {fixed(prompt_shift, 2)}"
  ends={["cat-like", live.classes === 2 ? "dog-like" : "less cat-like"]}
  onslide={(value) => address.slide(moved(live, { prompt_shift: -value }))}
/>
