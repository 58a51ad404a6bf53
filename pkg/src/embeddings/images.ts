// What is known of single images, and how the worker collects it from the module.
import type { Session } from "../generated/evaluate.js";
import type { Report } from "../generated/report.js";

/** The zero-shot predictions of one set of prompts. Classes are given by their positions. */
export interface Predictions {
  /** Each image's key, or else its position from 0. */
  names: string[];
  /** Each image's true class, or -1 if it is not known. */
  label: Int32Array;
  /** The class with the highest score. */
  predicted: Int32Array;
  /** The cosine between the image and that class's vector. */
  score: Float32Array;
  /** The class with the second highest score, and that score. */
  runner_up: Int32Array;
  runner_up_score: Float32Array;
}

/** What is known of single images. Unless it says otherwise, each array is in the order of the input. */
export interface ImageResults {
  /** Each image's key, or else its position from 0. */
  names: string[];
  /** A number from each embedding. Together with its name, it identifies an image on a later visit. */
  fingerprints: Uint32Array;
  /** The images' positions in a random order. Labelling the first few gives an unbiased accuracy. */
  order: Uint32Array;
  /** The predictions of each set, once they are scored. */
  sets: Predictions[];
  /**
   * For each step of the outlook after today's, the share of its tests that classified each image
   * correctly, or NaN if the image was not tested. Unlimited prompts are extrapolated, so there it is
   * below 0 or above 1 where halves of the prompts disagree with the whole.
   */
  steps: Float32Array[];
}

export function imageResults(session: Session, report: Report): ImageResults {
  const [keys, fingerprints, hits] = [
    session.keys(),
    session.fingerprints(),
    session.hitsOfSteps(),
  ];
  const { length } = fingerprints;
  const names = Array.from({ length }, (_, image) => keys[image] ?? String(image));
  const predictions = (set: number): Predictions => {
    const numbers = session.predictions(set);
    const column = (at: number): Float32Array =>
      new Float32Array(length).map((_, image) => numbers[5 * image + at] ?? NaN);
    return {
      names,
      label: new Int32Array(column(0)),
      predicted: new Int32Array(column(1)),
      score: column(2),
      runner_up: new Int32Array(column(3)),
      runner_up_score: column(4),
    };
  };
  const isScored = report.sets.length > 0 || report.predicted !== undefined;
  return {
    names,
    fingerprints,
    order: session.labellingOrder(),
    sets: isScored ? report.understood.sets.map((_, set) => predictions(set)) : [],
    steps: Array.from({ length: hits.length / length }, (_, step) =>
      hits.subarray(step * length, (step + 1) * length),
    ),
  };
}
