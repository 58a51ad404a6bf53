<!-- @component The paper's symbol for each of the page's plain words. -->
<script lang="ts">
  import formulas from "./formulas.tex";

  const TERMS = [
    [
      "direct",
      "Direct predictor",
      "The true probability of each class given the image. No model can do better, but learning it takes labelled images.",
    ],
    [
      "prompts",
      "A caption’s vote",
      "The probability of each class given a caption, according to the prompts. ρ is the distribution of the prompts and their labels.",
    ],
    [
      "indirect",
      "Indirect predictor",
      "The average vote of the captions that an image might get. Zero-shot prediction approaches it as the amount of data grows.",
    ],
    [
      "rule",
      "Zero-shot rule",
      "This is the paper’s equation 1. α(x) is the embedding of an image, and w is the mean embedding of a class’s prompts. The class with the largest inner product is chosen.",
    ],
    [
      "error",
      "Mean squared error (mse)",
      "The squared difference between the two predictors’ probabilities, averaged over all images.",
    ],
    [
      "dependence",
      "Residual dependence",
      "How much an image still reveals about its label once its caption is known. It is measured by a χ² divergence, and is 0 if the image adds nothing.",
    ],
    [
      "bias",
      "Prompt bias",
      "The mean squared difference between a caption’s vote and γ, the true probability of each class given that caption.",
    ],
    [
      "bound",
      "Theorem 1",
      "The error is small if residual dependence and prompt bias are both small. K is the number of classes. The paper does not state the constants, so the lab derives its own.",
    ],
  ] as const;
</script>

<details class="card">
  <summary><b>These ideas in the paper’s notation</b></summary>
  <p>
    X is an image, Z its caption and Y its label. In this simulated world (the paper’s Appendix
    F.4), an image and its caption are points drawn from a Gaussian distribution that depends on
    their class. The page calls the classes cats and dogs. The plots are rotated so that the line
    through the class means is horizontal.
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
