// Describes charts and progress in words, for screen readers and for exports.
import type { CurvePoint, Plan, Progress } from "zeroshot-lab";
import { counted, short } from "../words.js";
import { type Chart, type Line, formatted } from "./chart.js";

/** Where each line starts and ends, and where it peaks or dips between. */
export function summary(chart: Chart): string {
  const sentence = (line: Line): string => {
    const points = line.points.filter(({ mean }) => !Number.isNaN(mean));
    const sorted = points.toSorted((a, b) => a.mean - b.mean);
    const [first, last, low, high] = [points[0], points.at(-1), sorted[0], sorted.at(-1)];
    if (!first || !last || !low || !high) return `${nameOf(chart, line)} has no values.`;
    const valueAt = ({ mean, x }: CurvePoint): string =>
      formatted(chart, mean) + (chart.axes[0] ? ` at ${place(chart, x)}` : "");
    if (first !== last && low.mean === high.mean)
      return `${nameOf(chart, line)} is ${formatted(chart, low.mean)} throughout.`;
    if (first === last) return `${nameOf(chart, line)} is ${valueAt(first)}.`;
    const isInside = ({ mean }: CurvePoint): boolean =>
      [first, last].every((end) => formatted(chart, end.mean) !== formatted(chart, mean));
    const turns = [
      isInside(high) ? `, and peaks with ${valueAt(high)}` : "",
      isInside(low) ? `, and dips to ${valueAt(low)}` : "",
    ];
    return `${nameOf(chart, line)} goes from ${valueAt(first)} to ${valueAt(last)}${turns.join("")}.`;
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

/** A value of a swept setting, as a title or a sentence names it. */
export function valueInWords(setting: string | undefined, value: string): string {
  if (setting === "prompts") return `${value} prompts`;
  if (setting === "filter") return `${value.replace("tikhonov", "Tikhonov")} regularisation`;
  return value;
}

/** How far a sweep has got: in runs, or in rows if it trains no encoders. */
export function tally(plan: Plan, progress: Progress | undefined): string {
  if (plan.runs > 0) return `${progress?.runs ?? 0} of ${counted(plan.runs, "run")}`;
  const rows = progress?.finished.reduce((sum, [, , values]) => sum + values.length, 0) ?? 0;
  return `${rows} of ${counted(plan.rows, "row")}`;
}

function nameOf({ axes, pinned }: Chart, line: Line): string {
  const isInTitle = axes[1]?.numeric === false && line.lineName === axes[1].name;
  const second = line.lineName && !isInTitle ? ` (${line.lineName} = ${line.line})` : "";
  return `${pinned.includes(line) ? "pinned " : ""}${line.look.label}${second}`;
}

function place({ axes: [axis] }: Chart, x: string): string {
  return `${axis?.name.replaceAll("_", " ")} = ${axis?.numeric ? short(Number(x)) : x}`;
}
