/**
 * `zeroshot-lab/embeddings`: zero-shot prediction with any model's embeddings, as plain arrays or in files.
 *
 * ```js
 * import { createLab } from "zeroshot-lab";
 * import { evaluate } from "zeroshot-lab/embeddings";
 *
 * const { report } = await evaluate(await createLab(), {
 *   width: 2,
 *   images: [3, 1, 1, 2, 2, 0, 0, 1],
 *   labels: [0, 1, 1, 1],
 *   classes: ["cat", "dog"],
 *   sets: [{ embeddings: [1, 0, 0, 5], classes: [0, 1] }],
 * });
 * console.log(report.sets[0].top1); // 0.75
 * ```
 *
 * @module
 */
import { type EvaluateOptions, type Evaluated, Evaluator } from "./embeddings/evaluator.js";
import type { Dataset, Inputs } from "./embeddings/inputs.js";
import type { Contents } from "./embeddings/worker.js";
import type { Lab } from "./lab.js";

export type * from "./generated/report.js";
export type {
  Assigned,
  AssignedPart,
  EvaluateOptions,
  Evaluated,
  Stage,
} from "./embeddings/evaluator.js";
export { Evaluator, QuestionError } from "./embeddings/evaluator.js";
export type { ImageResults, Predictions } from "./embeddings/images.js";
export type {
  Adjustments,
  Dataset,
  Inputs,
  Part,
  PromptEmbeddings,
  Prompts,
} from "./embeddings/inputs.js";
export type { Contents };

/** Lists the arrays and columns in each file, in a worker of its own. */
export function outline(lab: Lab, files: File[], signal?: AbortSignal): Promise<Contents[]> {
  const evaluator = new Evaluator(lab);
  return evaluator.outline(files, signal).finally(() => evaluator.close());
}

/** Evaluates files or plain arrays once, in a worker of its own. See {@link Evaluator.evaluate}. */
export function evaluate(
  lab: Lab,
  inputs: Inputs | Dataset,
  options?: EvaluateOptions,
): Promise<Evaluated> {
  const evaluator = new Evaluator(lab);
  return evaluator.evaluate(inputs, options).finally(() => evaluator.close());
}
