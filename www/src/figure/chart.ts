// What one chart shows, before it is drawn: its lines, its legend and its table.
import type { Axis, Curve, CurvePoint } from "zeroshot-lab";
import type { Table } from "../draw/download.js";
import { type Key, MARKS } from "../draw/keys.js";
import type { Palette } from "../draw/palette.js";
import { percent, short } from "../words.js";
import type { Difference, Pinned } from "./pinned.js";
import { type Look, type Series, TOPICS, type Topic, looks } from "./series.js";

export interface Line extends Curve {
  look: Look;
  /** Tells the values of a second swept setting apart. */
  opacity: number;
  /** The name of the second swept setting of its own run, whose value is `line`. */
  lineName?: string | undefined;
}

export interface Chart {
  topic: Topic;
  title: string;
  /** What links call it. */
  name: string;
  axes: Axis[];
  /** The series that it will show, finished or not. */
  series: Series[];
  lines: Line[];
  published: Line[];
  /** The lines of an earlier run. */
  pinned: Line[];
  /** The settings in which that run differs. */
  differences: Difference[];
  /** The lines of the charts beside it, which share its scale. */
  others: Line[];
  palette: Palette;
}

/** A chart for each topic that `series` touch, and for each word of a second swept setting. */
export function charts(
  series: Series[],
  axes: Axis[],
  curves: { own: Curve[]; published: Curve[]; pinned: Pinned | undefined },
  palette: Palette,
): Chart[] {
  const look = looks(palette);
  const topics = Object.keys(TOPICS) as Topic[];
  return topics.flatMap((topic): Chart[] => {
    const own = series.filter((name) => look[name].topic === topic);
    const lines = (curves: Curve[], axes: Axis[]): Line[] =>
      own.flatMap((name) =>
        curves
          .filter((curve) => curve.series === name)
          .map((curve) => ({
            ...curve,
            look: look[name],
            opacity: opacity(axes, curve.line),
            lineName: axes[1]?.name,
          })),
      );
    const { title } = TOPICS[topic];
    const [all, published, pinned] = [
      lines(curves.own, axes),
      lines(curves.published, []),
      lines(curves.pinned?.curves ?? [], curves.pinned?.axes ?? []),
    ];
    const name = `figure-${topic}`;
    const chart = {
      topic,
      title,
      name,
      axes,
      series: own,
      palette,
      lines: all,
      published,
      pinned,
      differences: curves.pinned?.differences ?? [],
      others: [],
    };
    if (own.length === 0) return [];
    if (axes[1]?.numeric !== false) return [chart];
    return axes[1].labels.map((word): Chart => ({
      ...chart,
      title: `${title}: ${word}`,
      name: `${name}-${word}`,
      pinned: pinned.filter(({ line, lineName }) => line === word || lineName !== axes[1]?.name),
      lines: all.filter(({ line }) => line === word),
      others: all.filter(({ line }) => line !== word),
    }));
  });
}

function opacity([, second]: Axis[], line: string | null): number {
  if (!second?.numeric || line === null || !second.labels.includes(line)) return 1;
  return 0.3 + (0.7 * second.labels.indexOf(line)) / (second.labels.length - 1);
}

/** Whether it is of errors against a sample's size, which theory expects to be power laws. */
export function isOfRates({ topic, axes }: Chart): boolean {
  return (
    topic === "estimation" &&
    ["pairs", "prompt_count", "prompts_per_class"].includes(axes[0]?.name ?? "")
  );
}

export function keys(chart: Chart): Key[] {
  const { axes, series, lines, published, pinned, others, palette } = chart;
  const look = looks(palette);
  const points = lines.flatMap((line) => line.points);
  const colour = palette.muted;
  const extra = (isShown: boolean, key: Key): Key[] => (isShown ? [key] : []);
  const band = (source: CurvePoint["source"], label: string): Key[] =>
    extra(
      points.some((point) => point.source === source && point.spread !== null),
      { label, colour, mark: MARKS.band, opacity: 0.25 },
    );
  return [
    ...series.map((name) => look[name]),
    ...extra(isOfRates(chart), { label: "reference slopes", colour: palette.edge, dash: "none" }),
    ...(axes[1]?.numeric ? axes[1].labels : []).map((line) => ({
      label: `${axes[1]?.name} = ${line}`,
      colour: palette.ink,
      dash: "none",
      opacity: opacity(axes, line),
    })),
    ...extra(
      others.some(({ look }) => look.symbol),
      { label: `other ${axes[1]?.name}`, colour: palette.edge, dash: "none" },
    ),
    ...extra(pinned.length > 0, { label: "pinned run", colour, mark: MARKS.band, opacity: 0.45 }),
    ...band("trained", "± sd over seeds"),
    ...band("estimated", "± Monte Carlo error"),
    ...extra(published.length > 0, {
      label: "published by Mehta and Harchaoui, ± sd",
      colour,
      mark: MARKS.diamond,
      isHollow: true,
    }),
    ...extra(
      points.some((point) => point.diverged > 0),
      { label: "runs diverged", colour: palette.alarm, mark: MARKS.times, isHollow: true },
    ),
  ];
}

export function formatted({ topic }: Chart, value: number): string {
  return topic === "accuracy" && Number.isFinite(value) ? percent(value, 1) : short(value);
}

/** A row for each point. Each setting in which a pinned run differs has a column of its own. */
export function table({ axes, lines, published, pinned, differences }: Chart): Table {
  const differing = pinned.length > 0 ? differences.filter(({ name }) => name !== "series") : [];
  const names = [...new Set([...axes, ...differing].map(({ name }) => name))];
  const rows = [...lines, ...published, ...pinned].flatMap((curve) => {
    const run = pinned.includes(curve) ? "pinned" : "present";
    return curve.points.map(({ x, source, mean, spread, count, diverged }) => {
      const at = names.map((name) => {
        if (name === axes[0]?.name) return x;
        if (name === curve.lineName) return curve.line;
        const difference = differing.find((each) => each.name === name);
        return difference && source !== "published" ? difference[run] : null;
      });
      const from = run === "pinned" ? `pinned ${source}` : source;
      return [curve.series, ...at, from, mean, spread, count, diverged];
    });
  });
  return [["series", ...names, "source", "mean", "spread", "count", "diverged"], ...rows];
}
