<!-- @component The paper's Figures 3 and 4, from its authors' numbers. -->
<script lang="ts">
  import Choice from "../../shell/Choice.svelte";
  import Explained from "../../shell/Explained.svelte";
  import Fold from "../../shell/Fold.svelte";
  import { getApp } from "../../state/app.js";
  import { FIGURE_3, FIGURE_4, type Top } from "./figures.js";
  import Panel from "./Panel.svelte";

  const { address } = getApp();
  const id = $props.id();
  const TOPS: Record<Top, string> = { 1: "Top-1", 5: "Top-5" };
  const top = $derived(address.reading.live.top_k === 5 ? "5" : "1");
</script>

<section class="part" aria-labelledby={id}>
  <h2 {id} class="visually-hidden">The published results</h2>
  <Fold
    title="What the paper found"
    hint="Its Figures 3 and 4, as published"
    isNeeded={top === "5"}
  >
    <div class="row">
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
        text="Three large CLIP models use held-out captions of each class as their prompts, so there is no prompt bias. With about 10 captions per class, most are more accurate than with templates, and the gain levels off near 100 captions."
      />
    </p>
    <div class="charts">
      {#each FIGURE_3 as panel (panel.title)}<Panel {panel} {top} />{/each}
    </div>
    <p class="next">
      <b>Figure 4: more prompts help, up to a point.</b>
      <Explained
        text="Here a language model wrote the prompts of each class. Accuracy levels off at 20 to 60 prompts per class. Good templates can still win, because adding prompts does not remove prompt bias."
      />
    </p>
    <div class="charts">
      {#each FIGURE_4 as panel (panel.title)}<Panel {panel} {top} />{/each}
      <p class="note">
        Nothing in these two figures was computed here. They show the mean and standard deviation
        over seeds of the results that Ronak Mehta and Zaid Harchaoui
        <a href="https://github.com/ronakdm/zeroshot">released with their paper</a>. A dashed line
        is the same model with its full set of templates.
      </p>
    </div>
  </Fold>
</section>

<style>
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
