<!-- @component The paper's Figures 3 and 4, from its authors' numbers. -->
<script lang="ts">
  import Choice from "../../shell/Choice.svelte";
  import Explained from "../../shell/Explained.svelte";
  import { getApp } from "../../state/app.js";
  import { FIGURE_3, FIGURE_4, type Top } from "./figures.js";
  import Panel from "./Panel.svelte";

  const { address } = getApp();
  const id = $props.id();
  const TOPS: Record<Top, string> = { 1: "Top-1", 5: "Top-5" };
  const top = $derived(address.reading.live.top_k === 5 ? "5" : "1");
</script>

<section class="part stack" aria-labelledby={id}>
  <div class="row">
    <h2 {id}>What the paper found, as published</h2>
    <Choice
      label="Published accuracy"
      options={TOPS}
      value={top}
      onchoose={(top_k) => address.edit({ top_k })}
    />
  </div>
  <p>
    <b>Figure 3: real captions beat templates.</b>
    <Explained
      text="Three large CLIP models take held-out captions of each class as their prompts, so there is no prompt bias. Most pass the templates with about 10 captions a class, and the gain levels off near 100."
    />
  </p>
  <div class="charts">
    {#each FIGURE_3 as panel (panel.title)}<Panel {panel} {top} />{/each}
  </div>
  <p class="next">
    <b>Figure 4: more prompts help, up to a point.</b>
    <Explained
      text="Here a language model wrote the prompts of each class. Accuracy levels off at 20 to 60 of them, and good templates can still win: more prompts do not remove their bias."
    />
  </p>
  <div class="charts">
    {#each FIGURE_4 as panel (panel.title)}<Panel {panel} {top} />{/each}
    <p class="note">
      Nothing in these two figures was computed here. They show the mean and standard deviation over
      seeds of the results that Ronak Mehta and Zaid Harchaoui
      <a href="https://github.com/ronakdm/zeroshot">released with their paper</a>. A dashed line is
      the same model with its full set of templates.
    </p>
  </div>
</section>

<style>
  .row {
    justify-content: space-between;
  }

  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(max(18rem, 30%), 100%), 1fr));
    gap: 0.7rem;
  }

  .charts > p {
    align-self: center;
    padding: 0 0.8rem;
  }

  .next {
    margin-top: 0.6rem;
  }
</style>
