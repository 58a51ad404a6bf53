// The kinds of chart, and for each series the chart that it goes on and how it looks there.
import type { Estimator, Measure, Objective, Quantity } from "zeroshot-lab";
import { LEARNER_STYLES, OBJECTIVE_STYLES, STYLES, type Style } from "../draw/keys.js";

/** Not every learner has every measure: the setting `series` lists those that exist. */
export type Series = Quantity | `${Objective | Estimator}_${Measure}`;

export interface ChartKind {
  title: string;
  /** The label of the vertical axis. */
  axis: string;
  /** A share is shown as a percentage, and its axis need not start at zero. */
  scale: "share" | "linear" | "log";
  /** Whether theory expects its values to fall as a power of the sample's size. */
  hasRates?: boolean;
}

/** The kinds of chart. Links hold these names, as in `panel=figure-accuracy`. */
export const KINDS = {
  accuracy: { title: "Accuracy", axis: "accuracy", scale: "share" },
  error: {
    title: "Error and its bound",
    axis: "mean squared difference from the direct predictor",
    scale: "linear",
  },
  total: {
    title: "Total error",
    axis: "mean squared difference from the direct predictor",
    scale: "log",
  },
  estimation: {
    title: "Estimation error",
    axis: "mean squared difference from the indirect predictor",
    scale: "log",
    hasRates: true,
  },
  operator: {
    title: "Error of what is learned from the pairs",
    axis: "squared error",
    scale: "log",
    hasRates: true,
  },
  votes: {
    title: "Error of what is learned from the prompts",
    axis: "mean squared error of the captions’ votes",
    scale: "log",
    hasRates: true,
  },
  loss: { title: "Training loss", axis: "loss after training", scale: "linear" },
  alignment: {
    title: "Match with the strongest patterns",
    axis: "mean canonical correlation",
    scale: "linear",
  },
  gap: { title: "Root mean squared error", axis: "difference in probability", scale: "linear" },
  dependence: { title: "Residual dependence", axis: "χ² divergence", scale: "linear" },
  others: { title: "Other divergences", axis: "χ², or total variation", scale: "linear" },
} satisfies Record<string, ChartKind>;

type Kind = keyof typeof KINDS;

interface SeriesStyle extends Style {
  kind: Kind;
  /** The objective that it measures, if it measures trained encoders. */
  objective?: Objective | undefined;
}

/** Each measure's chart. Where a chart has several measures of one learner, they differ in words and dashes. */
const MEASURES: Record<Measure, [Kind, words?: string, dash?: string]> = {
  accuracy: ["accuracy"],
  mse: ["total"],
  estimation_error: ["estimation"],
  pretraining_error: ["estimation", "on pre-training images", "1 3"],
  shift_bound: ["estimation", "bound by total variation", "12 4"],
  ratio_bound: ["estimation", "bound by density ratio", "6 3 1 3"],
  alignment: ["alignment"],
  dependence: ["others"],
  loss: ["loss"],
  operator_error: ["operator"],
  prompt_error: ["votes"],
  pair_term: ["estimation", "from too few pairs", "8 3"],
  prompt_term: ["estimation", "from too few prompts", "2 3"],
};

const OF_LEARNERS = Object.fromEntries(
  Object.entries(LEARNER_STYLES).flatMap(([learner, style]) =>
    Object.entries(MEASURES).map(([measure, [kind, words, dash]]) => {
      const own = words && { label: `${style.label}: ${words}`, dash, marker: undefined };
      const objective = learner in OBJECTIVE_STYLES ? learner : undefined;
      return [`${learner}_${measure}`, { ...style, ...own, kind, objective }];
    }),
  ),
) as Record<Exclude<Series, Quantity>, SeriesStyle>;

function line(kind: Kind, label: string, colour: Style["colour"], dash = "none"): SeriesStyle {
  return { kind, label, colour, dash };
}

export const SERIES: Record<Series, SeriesStyle> = {
  direct_accuracy: { ...STYLES.direct, kind: "accuracy" },
  indirect_accuracy: { ...STYLES.indirect, kind: "accuracy" },
  density_accuracy: { ...STYLES.density, kind: "accuracy" },
  rule_accuracy: { ...STYLES.rule, label: "ideal encoders (exact)", kind: "accuracy" },
  ...OF_LEARNERS,
  mse: line("error", "error (mse)", "indirect", "6 3"),
  density_mse: line("error", "the density predictor’s error", "density", "3 2.5"),
  root_mse: line("gap", "√mse", "indirect"),
  explained_gap: line("error", "error from what captions omit", "muted", "1.5 3"),
  mse_bound: line("error", "Theorem 1’s bound", "ink"),
  residual_term: line("error", "the bound’s caption term", "muted"),
  prompt_bias: line("error", "prompt bias", "muted", "7 2.5 1.5 2.5"),
  residual_dependence: line("dependence", "by the paper’s definition", "ink"),
  residual_dependence_as_published: line("dependence", "as the paper plots it", "muted", "1.5 3"),
  few_shot_dependence: line("others", "few-shot dependence", "ink"),
  dependence: line("others", "dependence of image and caption", "muted", "1.5 3"),
  caption_mismatch: line("others", "caption mismatch", "density", "3 2.5"),
  total_variation: line("others", "shift of the images", "muted", "7 2.5 1.5 2.5"),
};

/** Whether every objective in a list of series has scores that estimate a density. */
export function canPoolByDensity(series: string): boolean {
  const objectives = series.split(",").flatMap((name) => SERIES[name as Series]?.objective ?? []);
  return objectives.every((objective) => OBJECTIVE_STYLES[objective].poolsByDensity);
}
