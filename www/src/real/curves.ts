// Accuracy against prompts for each class, in the form that the sweeps' charts are drawn from.
import type { CurvePoint, Source } from "zeroshot-lab";
import type { Key } from "../draw/keys.js";
import type { Palette } from "../draw/palette.js";
import type { Chart, Line } from "../figure/chart.js";
import type { Look } from "../figure/series.js";
import { nameOf } from "../state/panels.js";

export interface Accuracy {
  /** Nothing for a level line. */
  prompts: number | null;
  value: number;
  spread: number | null;
  /** The seeds behind a published mean. */
  seeds?: number;
}

export interface Curve {
  look: Key & Pick<Look, "symbol">;
  accuracies: Accuracy[];
}

export function chartOf(title: string, curves: Curve[], source: Source, palette: Palette): Chart {
  const counts = curves.flatMap(({ accuracies }) =>
    accuracies.flatMap(({ prompts }) => prompts ?? []),
  );
  const labels = [...new Set(counts)].sort((a, b) => a - b).map(String);
  const points = ({ prompts, value, spread, seeds = 1 }: Accuracy): CurvePoint[] =>
    (prompts === null ? labels : [String(prompts)]).map((x) => {
      return { x, source, mean: value, spread, count: seeds, diverged: 0 };
    });
  const line = ({ look, accuracies }: Curve): Line => ({
    series: look.label,
    line: null,
    slope: null,
    points: accuracies.flatMap(points),
    look: { ...look, topic: "accuracy" },
    opacity: 1,
  });
  const axes = [{ name: "prompts_per_class", labels, numeric: true }];
  const lines = curves.map(line);
  const nothingElse = { series: [], published: [], pinned: [], differences: [], others: [] };
  return { topic: "accuracy", title, name: nameOf(title), axes, lines, palette, ...nothingElse };
}
