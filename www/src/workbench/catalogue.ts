// Every series under the question that it answers, with a plain name.
import type { Estimator, Measure, Objective, Quantity } from "zeroshot-lab";
import { OBJECTIVES } from "../draw/keys.js";
import type { Series } from "../figure/series.js";

const QUESTIONS = {
  accuracy: "How accurate is each predictor?",
  limit: "What error remains with unlimited data?",
  captions: "What do the captions leave out?",
  data: "What does finite data cost?",
  rates: "Do the theorems’ rates hold on the circle?",
  shift: "What if pre-training differs from testing?",
  encoders: "What do the encoders learn?",
};

type Entry = [question: keyof typeof QUESTIONS, name: string];

const QUANTITIES: Record<Quantity, Entry> = {
  direct_accuracy: ["accuracy", "Accuracy of the direct predictor, which is the best possible"],
  indirect_accuracy: ["accuracy", "Accuracy of the indirect predictor"],
  density_accuracy: ["accuracy", "Accuracy of the density predictor"],
  rule_accuracy: ["accuracy", "Accuracy of the zero-shot rule with ideal encoders"],
  mse: ["limit", "Error of the indirect predictor"],
  root_mse: ["limit", "Square root of the indirect predictor’s error"],
  density_mse: ["limit", "Error of the density predictor"],
  mse_bound: ["limit", "Theorem 1’s upper bound on the error"],
  residual_term: ["limit", "The captions’ term of that bound"],
  prompt_bias: ["limit", "Prompt bias, the prompts’ term of that bound"],
  explained_gap: ["captions", "Squared gain from seeing the image as well as its caption"],
  residual_dependence: ["captions", "Residual dependence"],
  residual_dependence_as_published: ["captions", "Residual dependence as Figure 2 plots it"],
  few_shot_dependence: ["captions", "Dependence of image and caption, given the label"],
  caption_mismatch: ["shift", "Mismatch between prompts and pre-training captions"],
  total_variation: ["shift", "Distance between test images and pre-training images"],
  dependence: ["encoders", "Dependence between images and captions"],
};

const LEARNERS: Record<Objective | Estimator, string> = {
  ...OBJECTIVES,
  spectral: "the spectral loss",
  conditional_mean: "the conditional mean estimator",
  information_density: "the paper’s density estimator",
  all_pairs_density: "the all-pairs density estimator",
  kernel_cca: "kernel CCA",
};

/** The learner's name follows each of these. */
const MEASURES: Record<Measure, Entry> = {
  accuracy: ["accuracy", "Accuracy of"],
  mse: ["data", "Total error of"],
  estimation_error: ["data", "Estimation error of"],
  pretraining_error: ["shift", "Estimation error on pre-training images of"],
  shift_bound: ["shift", "Lemma 14’s total variation bound for"],
  ratio_bound: ["shift", "Lemma 14’s density ratio bound for"],
  alignment: ["encoders", "Match with the strongest patterns for"],
  dependence: ["encoders", "Dependence as estimated by"],
  loss: ["encoders", "Training loss of"],
  operator_error: ["rates", "Error in learning from the pairs, for"],
  prompt_error: ["rates", "Error in learning from the prompts, for"],
  pair_term: ["rates", "Estimation error from too few pairs, for"],
  prompt_term: ["rates", "Estimation error from too few prompts, for"],
};

const ENTRIES: Record<string, Entry> = {
  ...QUANTITIES,
  ...Object.fromEntries(
    Object.entries(MEASURES).flatMap(([measure, [question, words]]) =>
      Object.entries(LEARNERS).map(([learner, name]) => [
        `${learner}_${measure}`,
        [question, `${words} ${name}`],
      ]),
    ),
  ),
};

export interface Group {
  question: string;
  entries: { series: Series; name: string }[];
}

/** The series whose name, code or question has every word of `search`. Empty groups are left out. */
export function catalogue(all: Series[], search: string): Group[] {
  const words = search.toLowerCase().replaceAll("'", "’").split(/\s+/);
  const groups = Object.entries(QUESTIONS).map(([key, question]) => {
    const entries = all.flatMap((series) => {
      const [group, name = ""] = ENTRIES[series] ?? [];
      const text = `${name} ${series} ${question}`.toLowerCase();
      return group === key && words.every((word) => text.includes(word)) ? [{ series, name }] : [];
    });
    return { question, entries };
  });
  return groups.filter(({ entries }) => entries.length > 0);
}
