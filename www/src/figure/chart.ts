// What a chart of results shows, before it is drawn. `ResultChart.svelte` draws any of them.
import type { Axis, Curve, CurvePoint, Source } from "zeroshot-lab";
import type { Key } from "../draw/keys.js";
import { percent, short } from "../words.js";
import type { ChartKind } from "./series.js";

export interface Line extends Curve {
  /** A line is drawn as its legend shows it: with a dash it is joined, and with a mark it has points. */
  look: Key & { isBars?: boolean };
  /** The name of the second swept setting of its own run, whose value is `line`. */
  lineName?: string | undefined;
}

export type Band = "deviation" | "error" | "range" | "none";

export interface Chart {
  title: string;
  kind: ChartKind;
  /** The first axis runs along the chart. A second one tells lines or charts apart. */
  axes: Axis[];
  /** Whether the first axis is logarithmic. By default it is if its values span a wide range. */
  isLogX?: boolean;
  /** Whether the values' axis is logarithmic. By default the chart's kind decides. */
  isLogY?: boolean;
  /** The labels of both axes, in place of the usual ones. An empty label is left out. */
  labels?: { x: string; y: string };
  /** What the band around a line shows. By default it is each point's `spread`. */
  band?: Band;
  lines: Line[];
  published: Line[];
  /** The lines of an earlier run. */
  pinned: Line[];
  /** The lines of the charts beside it, which share its scale. */
  others: Line[];
}

/** One value of a line that does not come from a sweep. */
export interface Value {
  /** A value without an `x` is a level across the whole chart. */
  x: number | null;
  value: number;
  spread?: number | null;
  /** The number of seeds or draws behind a mean. */
  count?: number;
}

export interface PlainLine {
  look: Line["look"];
  values: Value[];
}

/** A chart of lines that do not come from a sweep, along the numbers called `along`. */
export function chartOf(
  frame: Pick<Chart, "title" | "kind" | "isLogX"> & { along: string; source: Source },
  plain: PlainLine[],
): Chart {
  const places = plain.flatMap(({ values }) => values.flatMap(({ x }) => x ?? []));
  const labels = [...new Set(places)].sort((a, b) => a - b).map(String);
  const points = ({ x, value, spread = null, count = 1 }: Value): CurvePoint[] =>
    (x === null ? labels : [String(x)]).map((x) => {
      return { x, source: frame.source, mean: value, spread, count, diverged: 0 };
    });
  const lines = plain.map(({ look, values }): Line => {
    return { series: look.label, line: null, slope: null, points: values.flatMap(points), look };
  });
  const axes = [{ name: frame.along, labels, numeric: true }];
  return { ...frame, axes, lines, published: [], pinned: [], others: [] };
}

/** Whether the chart shows errors against a sample's size, which theory expects to be power laws. */
export function isOfRates({ kind, axes }: Chart): boolean {
  const sizes = ["pairs", "prompt_count", "prompts_per_class"];
  return kind.hasRates === true && sizes.includes(axes[0]?.name ?? "");
}

/** Whether theory predicts the slope of any of the chart's lines. */
export function hasPredictions({ lines }: Chart): boolean {
  return lines.some(({ predicted_slope }) => predicted_slope !== undefined);
}

/** The titles of the settings whose names do not explain themselves. */
const AXIS_TITLES: Record<string, string> = {
  theta: "θ: how much the caption tells",
  pairs: "number of pre-training pairs",
  prompt_count: "number of prompts",
  embedding_dim: "embedding width",
  batch: "batch size",
};

export function axisLabels({ labels, axes: [axis], kind }: Chart): { x: string; y: string } {
  const x = axis ? (AXIS_TITLES[axis.name] ?? axis.name.replaceAll("_", " ")) : "";
  return labels ?? { x, y: kind.axis };
}

/** Values that span this factor go on a log scale. */
const LOG_SPAN = 50;

/** Whether the values along the chart go on a log scale, or undefined if they cannot. */
export function isLogAlong(
  chart: Chart,
  labels = chart.axes[0]?.labels ?? [],
): boolean | undefined {
  const [low, high] = [Math.min(...labels.map(Number)), Math.max(...labels.map(Number))];
  if (!chart.axes[0]?.numeric || !(low > 0)) return undefined;
  return (
    chart.isLogX ?? (isOfRates(chart) || (chart.axes[0].name !== "theta" && high / low >= LOG_SPAN))
  );
}

/** The ends of a point's band, which are NaN if it has none. */
export function bandAround(point: CurvePoint, band: Band = "deviation"): [number, number] {
  const { mean, spread, standard_error, range, source } = point;
  // A Monte Carlo value has no seeds, so its band is always its standard error.
  const shown = source === "estimated" && band !== "none" ? "deviation" : band;
  if (shown === "range") return range ?? [NaN, NaN];
  const reach = { deviation: spread, error: standard_error, none: null }[shown] ?? NaN;
  return [mean - reach, mean + reach];
}

export function formatted({ kind }: Chart, value: number): string {
  if (Number.isNaN(value)) return "no value";
  return kind.scale === "share" && Number.isFinite(value) ? percent(value, 1) : short(value);
}
