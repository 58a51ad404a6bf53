// Which chart each series goes on, and how it looks there.
import type { Objective, Quantity } from "zeroshot-lab";
import { type Key, MARKS, predictorKey } from "../draw/keys.js";
import type { Palette } from "../draw/palette.js";

export type Series = Quantity | `${Objective}_accuracy`;
export type Topic = keyof typeof TOPICS;

export const TOPICS = {
  accuracy: { title: "Accuracy", axis: "images named rightly" },
  error: { title: "Error and its bound", axis: "mean squared gap between the routes" },
  gap: { title: "Typical gap", axis: "between the routes’ probabilities" },
  dependence: { title: "Residual dependence", axis: "χ² divergence" },
  others: { title: "Other divergences", axis: "χ², or total variation" },
};

export interface Look extends Key {
  topic: Topic;
  symbol?: "circle" | "square";
}

export function looks(palette: Palette): Record<Series, Look> {
  const { ink, muted, indirect } = palette;
  const line = (topic: Topic, label: string, colour: string, dash = "none"): Look => {
    return { topic, label, colour, dash };
  };
  const trained = (objective: Objective, symbol: "circle" | "square"): Look => {
    return { ...predictorKey(objective, palette), topic: "accuracy", symbol, mark: MARKS[symbol] };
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
    clip_accuracy: trained("clip", "circle"),
    vicreg_accuracy: trained("vicreg", "square"),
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
