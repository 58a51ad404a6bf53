<!-- @component The paper's symbol for each of the page's plain words. -->
<script lang="ts">
  import formulas from "./formulas.tex";

  const TERMS = [
    ["direct", "Direct route", "The best that any model could do, given labelled images."],
    [
      "prompts",
      "A caption’s vote",
      "The probability of each class given a caption, under the prompts’ distribution ρ.",
    ],
    ["indirect", "Indirect route", "What zero-shot prediction tends to with unlimited data."],
    [
      "rule",
      "Zero-shot rule",
      "The paper’s equation 1. α embeds an image, and w is the mean embedding of a class’s prompts.",
    ],
    ["error", "Error, or mse", "The mean squared gap between the routes’ probabilities."],
    [
      "dependence",
      "Residual dependence",
      "How much an image still tells about its label once the caption is known, as a χ² divergence.",
    ],
    [
      "bias",
      "Prompt bias",
      "How far the prompts’ votes lie from γ, the true probability of each class given a caption.",
    ],
    [
      "bound",
      "Theorem 1",
      "K is the number of classes. The paper leaves the constants open; these are the lab’s.",
    ],
  ] as const;
</script>

<details class="card">
  <summary><b>The same in the paper’s symbols</b></summary>
  <p>
    X is an image, Z its caption and Y its label. In this world (the paper’s Appendix F.4), each is
    a point from its class’s Gaussian cloud, and the page calls the classes cats and dogs. The
    panels are turned so that the line through the clouds’ centres is level.
  </p>
  <dl>
    {#each TERMS as [formula, term, meaning] (formula)}
      <div>
        <dt><b>{term}</b></dt>
        <!-- eslint-disable-next-line svelte/no-at-html-tags -- MathML from our own file, at build time -->
        <dd class="formula">{@html formulas[formula]}</dd>
        <dd class="note">{meaning}</dd>
      </div>
    {/each}
  </dl>
</details>

<style>
  details {
    margin-top: 1.5rem;
  }

  p {
    max-width: 46rem;
    margin: 0.6rem 0 1rem;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr));
    gap: 1.2rem 1.5rem;
  }

  .formula {
    margin: 0.3rem 0;
    font-size: 1.05rem;
  }
</style>
