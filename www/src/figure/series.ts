// Which chart each series goes on, and how it looks there.
import type { Estimator, Measure, Objective, Quantity } from "zeroshot-lab";
import { type Key, MARKS, predictorKey } from "../draw/keys.js";
import type { Palette } from "../draw/palette.js";

type Learner = Objective | Estimator;

/** Not every learner has every measure: the setting `series` lists those that exist. */
export type Series = Quantity | `${Learner}_${Measure}`;
export type Topic = keyof typeof TOPICS;

export const TOPICS = {
  accuracy: { title: "Accuracy", axis: "share of images classified correctly" },
  error: { title: "Error and its bound", axis: "mean squared gap between the routes" },
  total: { title: "Total error", axis: "mean squared gap from the direct route" },
  estimation: { title: "Estimation error", axis: "mean squared gap from the indirect route" },
  alignment: { title: "Match with the leading patterns", axis: "mean canonical correlation" },
  gap: { title: "Typical gap", axis: "between the routes’ probabilities" },
  dependence: { title: "Residual dependence", axis: "χ² divergence" },
  others: { title: "Other divergences", axis: "χ², or total variation" },
};

export interface Look extends Key {
  topic: Topic;
  symbol?: "circle" | "square" | "triangle" | "star";
}

const SYMBOLS: Record<Learner, Look["symbol"] & string> = {
  clip: "circle",
  vicreg: "square",
  spectral: "triangle",
  barlow: "star",
  conditional_mean: "circle",
  information_density: "square",
  all_pairs_density: "triangle",
  kernel_cca: "circle",
};

/** Each measure's chart, and where that has several of one learner, its own words and dashes. */
const MEASURES: Record<Measure, [Topic, string?, string?]> = {
  accuracy: ["accuracy"],
  mse: ["total"],
  estimation_error: ["estimation"],
  pretraining_error: ["estimation", "in pre-training", "1 3"],
  shift_bound: ["estimation", "bound by total variation", "12 4"],
  ratio_bound: ["estimation", "bound by density ratio", "6 3 1 3"],
  alignment: ["alignment"],
  dependence: ["others"],
};

function learnerLooks(palette: Palette): Record<`${Learner}_${Measure}`, Look> {
  const entries = Object.entries(SYMBOLS).flatMap(([learner, symbol]) =>
    Object.entries(MEASURES).map(([measure, [topic, words, dash]]) => {
      const key = predictorKey(learner as Learner, palette);
      const own = words
        ? { label: `${key.label}: ${words}`, dash }
        : { symbol, mark: MARKS[symbol] };
      return [`${learner}_${measure}`, { ...key, topic, ...own }];
    }),
  );
  return Object.fromEntries(entries);
}

export function looks(palette: Palette): Record<Series, Look> {
  const { ink, muted, indirect } = palette;
  const line = (topic: Topic, label: string, colour: string, dash = "none"): Look => {
    return { topic, label, colour, dash };
  };
  return {
    direct_accuracy: { ...predictorKey("direct", palette), topic: "accuracy" },
    indirect_accuracy: { ...predictorKey("indirect", palette), topic: "accuracy" },
    density_accuracy: { ...predictorKey("density", palette), topic: "accuracy" },
    rule_accuracy: {
      ...predictorKey("rule", palette),
      label: "ideal rule: the exact limit",
      topic: "accuracy",
    },
    ...learnerLooks(palette),
    mse: line("error", "error (mse)", indirect, "6 3"),
    density_mse: line("error", "the density predictor’s error", palette.density, "3 2.5"),
    root_mse: line("gap", "√mse", indirect),
    explained_gap: line("error", "explained gap", muted, "1.5 3"),
    mse_bound: line("error", "Theorem 1’s bound", ink),
    residual_term: line("error", "residual dependence / 2K", muted),
    prompt_bias: line("error", "prompt bias", muted, "7 2.5 1.5 2.5"),
    residual_dependence: line("dependence", "as the paper defines it", ink),
    residual_dependence_as_published: line("dependence", "as its figure draws it", muted, "1.5 3"),
    few_shot_dependence: line("others", "few-shot dependence", ink),
    dependence: line("others", "dependence of image and caption", muted, "1.5 3"),
    caption_mismatch: line("others", "caption mismatch", palette.density, "3 2.5"),
    total_variation: line("others", "shift of the images", muted, "7 2.5 1.5 2.5"),
  };
}

/** Whether every objective in a list of series has scores that estimate a density. */
export function canPoolByDensity(series: string): boolean {
  return !/vicreg_|barlow_/.test(series);
}
