import type { Settings } from "zeroshot-lab";
import { predictorKey } from "../draw/keys.js";
import { LIGHT } from "../draw/palette.js";

/** What an exported picture must say of the predictor that is shown. */
export function predictorDetails({ predictor, objective, pooling }: Settings): string[] {
  const { label } = predictorKey(predictor === "trained" ? objective : predictor, LIGHT);
  const how = predictor === "trained" ? `, trained to the end, with ${pooling} pooling` : "";
  return [`Predictor: ${label}${how}.`];
}
