// A sweep's curves as charts, with their legends and tables.
import type { Axis, Curve, Source } from "zeroshot-lab";
import type { DataTable } from "../draw/download.js";
import { type Key, MARKS, bandKey } from "../draw/keys.js";
import type { Palette } from "../draw/palette.js";
import {
  type Band,
  type Chart,
  type Line,
  hasPredictions,
  isLogAlong,
  isOfRates,
} from "./chart.js";
import type { Difference, Pinned } from "./pinned.js";
import { KINDS, SERIES, type Series } from "./series.js";
import { valueInWords } from "./words.js";

export interface SweepChart extends Chart {
  /** The name by which links point at the chart. */
  name: string;
  /** The names of the charts that it stands for, because they would be identical to it. */
  aliases: string[];
  /** The series that it will show, finished or not. */
  series: Series[];
  /** The settings in which the pinned run differs. */
  differences: Difference[];
}

/**
 * A chart of each kind that `all` the series need, and for each word of a second swept setting.
 * Once the sweep is done, words whose charts are identical share one.
 */
export function sweepCharts(
  all: Series[],
  axes: Axis[],
  curves: { own: Curve[]; published: Curve[]; pinned: Pinned | undefined; isDone: boolean },
  palette: Palette,
): SweepChart[] {
  return Object.entries(KINDS).flatMap(([kindName, kind]): SweepChart[] => {
    const series = all.filter((name) => SERIES[name].kind === kindName);
    const lines = (curves: Curve[] = [], [, second]: Axis[] = []): Line[] =>
      series.flatMap((name) =>
        curves
          .filter((curve) => curve.series === name)
          .map((curve) => {
            const look = { ...seriesKey(name, palette), opacity: opacity(second, curve.line) };
            return { ...curve, look, lineName: second?.name };
          }),
      );
    const chart: SweepChart = {
      title: kind.title,
      name: `figure-${kindName}`,
      aliases: [],
      kind,
      axes,
      series,
      lines: lines(curves.own, axes),
      published: lines(curves.published),
      pinned: lines(curves.pinned?.curves, curves.pinned?.axes),
      differences: curves.pinned?.differences ?? [],
      others: [],
    };
    const [, second] = axes;
    if (series.length === 0) return [];
    if (!second || second.numeric) return [chart];
    const groups = curves.isDone
      ? alike(second.labels, chart)
      : second.labels.map((word): Words => [word]);
    return groups.map(([word, ...same]) => ({
      ...chart,
      title: `${chart.title}: ${new Intl.ListFormat("en").format([word, ...same].map((each) => valueInWords(second.name, each)))}`,
      name: `${chart.name}-${word}`,
      aliases: same.map((each) => `${chart.name}-${each}`),
      pinned: pinnedAt(chart, word),
      lines: chart.lines.filter(({ line }) => line === word),
      others: chart.lines.filter(({ line }) => line !== word && !same.includes(line ?? "")),
    }));
  });
}

type Words = [string, ...string[]];

function pinnedAt({ pinned, axes }: Chart, word: string): Line[] {
  return pinned.filter(({ line, lineName }) => line === word || lineName !== axes[1]?.name);
}

/** The words of the second swept setting, grouped where their charts would be identical. */
function alike(words: string[], chart: Chart): Words[] {
  const groups = new Map<string, Words>();
  for (const word of words) {
    const lines = [...chart.lines.filter(({ line }) => line === word), ...pinnedAt(chart, word)];
    const drawn = lines.map(({ series, points }) => [series, points]);
    // JSON would write both NaN and infinity as null.
    const key = JSON.stringify(drawn, (_, value) =>
      typeof value === "number" ? `${value}` : value,
    );
    const group = groups.get(key);
    if (group) group.push(word);
    else groups.set(key, [word]);
  }
  return [...groups.values()];
}

function seriesKey(series: Series, palette: Palette): Key {
  const { label, colour, dash, marker } = SERIES[series];
  return { label, colour: palette[colour], dash, mark: marker && MARKS[marker] };
}

/** The lines of a second, numeric setting grow darker with its value. */
function opacity(axis: Axis | undefined, line: string | null): number {
  if (!axis?.numeric || line === null) return 1;
  return 0.3 + (0.7 * axis.labels.indexOf(line)) / (axis.labels.length - 1);
}

const BANDS: Record<Band, string> = {
  deviation: "± 1 standard deviation over seeds",
  error: "± 1 standard error of the mean",
  range: "range over seeds",
  none: "",
};

export function legend(chart: SweepChart, palette: Palette): Key[] {
  const { axes, series, lines, published, pinned, others } = chart;
  const { ink, muted, edge, alarm } = palette;
  const [second, points] = [axes[1], lines.flatMap((line) => line.points)];
  const { band = "deviation", isLogY = true } = chart;
  const hasSlopes = isOfRates(chart) && isLogY && isLogAlong(chart) === true;
  const hasBand = (of: Source): boolean =>
    band !== "none" && points.some(({ source, spread }) => source === of && spread !== null);
  const keys: (Key | false)[] = [
    ...series.map((name) => seriesKey(name, palette)),
    hasSlopes &&
      (hasPredictions(chart)
        ? { label: "predicted slope", colour: palette.indirect, dash: "6 3" }
        : { label: "reference slopes", colour: edge, dash: "none" }),
    ...(second?.numeric ? second.labels : []).map((line) => {
      const label = `${second?.name} = ${line}`;
      return { label, colour: ink, dash: "none", opacity: opacity(second, line) };
    }),
    others.some(({ look }) => look.mark) && {
      label: "the other charts’ lines",
      colour: edge,
      dash: "none",
    },
    pinned.length > 0 && { ...bandKey("pinned run", palette), opacity: 0.45 },
    hasBand("trained") && bandKey(BANDS[band], palette),
    hasBand("estimated") && bandKey("± Monte Carlo error", palette),
    published.length > 0 && {
      label: `published by Mehta and Harchaoui${{ deviation: ", ± sd", error: ", ± standard error", range: "", none: "" }[band]}`,
      colour: muted,
      mark: MARKS.diamond,
      isHollow: true,
    },
    points.some(({ diverged }) => diverged > 0) && {
      label: "runs diverged",
      colour: alarm,
      mark: MARKS.times,
      isHollow: true,
    },
  ];
  return keys.filter((key) => key !== false);
}

/** A row for each point. Each setting in which a pinned run differs has a column of its own. */
export function table({ axes, lines, published, pinned, differences }: SweepChart): DataTable {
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
