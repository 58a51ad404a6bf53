// A chart in words.
import type { CurvePoint } from "zeroshot-lab";
import { short } from "../words.js";
import { type Chart, type Line, formatted } from "./chart.js";

/** Where each line starts and ends, and where it peaks or dips between. */
export function summary(chart: Chart): string {
  const sentence = (line: Line): string => {
    const points = line.points.filter(({ mean }) => !Number.isNaN(mean));
    const sorted = points.toSorted((a, b) => a.mean - b.mean);
    const [first, last, low, high] = [points[0], points.at(-1), sorted[0], sorted.at(-1)];
    if (!first || !last || !low || !high) return `${nameOf(chart, line)} has no values.`;
    const told = ({ mean, x }: CurvePoint): string =>
      formatted(chart, mean) + (chart.axes[0] ? ` at ${place(chart, x)}` : "");
    if (first === last) return `${nameOf(chart, line)} is ${told(first)}.`;
    const isInside = ({ mean }: CurvePoint): boolean =>
      [first, last].every((end) => formatted(chart, end.mean) !== formatted(chart, mean));
    const turns = [
      isInside(high) ? `, and peaks with ${told(high)}` : "",
      isInside(low) ? `, and dips to ${told(low)}` : "",
    ];
    return `${nameOf(chart, line)} goes from ${told(first)} to ${told(last)}${turns.join("")}.`;
  };
  return [...chart.lines, ...chart.pinned].map(sentence).join(" ");
}

/** Each line's value at one place along the chart. */
export function readout(chart: Chart, at: string): string {
  const values = [...chart.lines, ...chart.pinned].flatMap((line) =>
    line.points
      .filter(({ x }) => x === at)
      .map(({ mean }) => `${nameOf(chart, line)} ${formatted(chart, mean)}`),
  );
  return `${place(chart, at)}: ${values.join(", ") || "no values yet"}`;
}

function nameOf({ axes, pinned }: Chart, line: Line): string {
  const second = axes[1]?.numeric && line.line !== null ? ` (${axes[1].name} = ${line.line})` : "";
  return `${pinned.includes(line) ? "pinned " : ""}${line.look.label}${second}`;
}

function place({ axes: [axis] }: Chart, x: string): string {
  return `${axis?.name.replaceAll("_", " ")} = ${axis?.numeric ? short(Number(x)) : x}`;
}
