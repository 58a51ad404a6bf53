import type { Source } from "zeroshot-lab";
import { type Chart, type PlainLine, chartOf } from "../figure/chart.js";
import { KINDS } from "../figure/series.js";

/** A chart of accuracy against prompts per class, like the paper's Figures 3 and 4. */
export function promptsChart(title: string, source: Source, lines: PlainLine[]): Chart {
  const frame = { title, kind: KINDS.accuracy, along: "prompts_per_class", isLogX: true, source };
  return chartOf(frame, lines);
}
