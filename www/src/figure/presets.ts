import type { Preset } from "zeroshot-lab";

interface PresetWords {
  /** The title of its figure. */
  title: string;
  /** Its name on the workbench, if it is offered there. */
  name?: string;
  /** How to read its figure. */
  about?: string;
}

const PROMPTS = "How many prompts does it take?";
const RATES = "How fast does the error fall with more data?";
const WIDTHS = "How does the embedding width affect each objective?";

export const PRESETS: Record<Preset, PresetWords> = {
  custom: { title: "Your experiment", name: "the defaults" },
  "figure-2": { title: "The paper’s Figure\u00a02, computed here", name: "Figure 2" },
  "prompts-per-class": {
    title: PROMPTS,
    name: "accuracy against prompts",
    about:
      "This repeats the experiment of the paper’s Figures 3 and 4 in a world where the exact answer is known. A few prompts can be unlucky, so more prompts help at first. Then the gain levels off, because more prompts of the same kind cannot remove their bias. Training does not aim at accuracy, so trained encoders can score a little above or below the ideal ones, which unlimited data would give.",
  },
  "pair-rates": { title: RATES, name: "error against pairs" },
  "prompt-rates": { title: RATES, name: "error against prompts" },
  widths: { title: WIDTHS, name: "embedding widths" },
  "batch-sizes": { title: "How does the batch size affect each objective?", name: "batch sizes" },
  emoji: { title: "A tiny CLIP on emoji", name: "the emoji" },
  scenes: { title: "A small CLIP on the scenes", name: "the scenes" },
  "scene-prompts": {
    title: PROMPTS,
    about:
      "Each point is the mean of several training runs. Real captions are what the paper calls unbiased prompts. Where the direct and the indirect predictor are equally accurate, their lines overlap.",
  },
  "scene-pairs": {
    title: "How fast do the models improve with more pairs?",
    about:
      "“Conditional mean” is the kernel estimator of the paper’s Theorem 2, which is given each picture’s traits. CLIP has to find them in the pixels. Estimation error is how far a model’s probabilities are from the indirect predictor’s.",
  },
  "scene-widths": {
    title: "Does a trained CLIP drop the same traits?",
    about:
      "Each chart asks about one trait, and the width is how many numbers an embedding has. Some patterns are combinations of traits. CLIP needs no extra width for those, so it can be narrower than the number of patterns. Compare the charts to see which traits it gives up first.",
  },
  "circle-pairs": {
    title: "Does Theorem\u00a02’s error fall as predicted with more pairs?",
    name: "rates on the circle",
    about:
      "The estimator learns the average features of each image’s captions. Regularisation keeps it from fitting noise. Tikhonov regularisation shrinks the fine detail, and the paper’s cut-off removes it.",
  },
  "circle-prompts": {
    title: "Do the errors fall as predicted with more prompts?",
    about:
      "Theorem 2’s estimator learns each caption’s vote from the prompts, so its rate depends on how smooth the labels are. Theorem 3’s only averages over the prompts, so twice as many always halve its error.",
  },
  "circle-density": {
    title: "Does Theorem\u00a03’s error fall as predicted with more pairs?",
    about:
      "These estimators learn how likely each image is to go with each caption. That is a function of two angles, so it needs more pairs than Theorem 2’s does. The prediction is a limit for many pairs, and the paper’s form is noisier, so it falls short of that slope at these sizes.",
  },
  "circle-terms": {
    title: "Should you spend on pairs or on prompts?",
    about:
      "The estimation error has a term from too few pairs and a term from too few prompts (the paper’s Lemmas 9 and 12). Each is measured with an unlimited supply of the other. Spend on whichever is higher.",
  },
  "embedding-dims": { title: WIDTHS },
  batches: { title: "Batch sizes at equal epochs, where larger batches take fewer steps" },
};
