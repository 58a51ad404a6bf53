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

export interface Chart {
  title: string;
  kind: ChartKind;
  /** The first axis runs along the chart. A second one tells lines or charts apart. */
  axes: Axis[];
  /** Whether the first axis is logarithmic. By default it is if its values span a wide range. */
  isLogX?: boolean;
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

export function formatted({ kind }: Chart, value: number): string {
  if (Number.isNaN(value)) return "no value";
  return kind.scale === "share" && Number.isFinite(value) ? percent(value, 1) : short(value);
}
