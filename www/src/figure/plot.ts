// Draws a chart. Observable Plot is large, so this file is loaded after the first screen.
import * as Plot from "@observablehq/plot";
import type { Axis, CurvePoint } from "zeroshot-lab";
import { counted, percent, short } from "../words.js";
import type { Chart, Line } from "./chart.js";
import { TOPICS } from "./series.js";

const HEIGHT = 270;
/** Values that span this factor go on a log scale. */
const LOG_SPAN = 50;

interface Datum extends CurvePoint {
  line: Line;
  at: number | string;
  /** NaN where the mean cannot be drawn, which breaks the line there. */
  y: number;
  low: number;
  high: number;
}

export function plot(chart: Chart, width: number): SVGSVGElement {
  const { topic, axes, palette } = chart;
  const [axis] = axes;
  const dataOf = (line: Line): Datum[] =>
    line.points.map((point) => {
      const at = axis ? (axis.numeric ? Number(point.x) : point.x) : line.look.label;
      const [y, spread] = [Number.isFinite(point.mean) ? point.mean : NaN, point.spread ?? NaN];
      return { ...point, line, at, y, low: y - spread, high: y + spread };
    });
  const [own, published, others] = [
    chart.lines.map(dataOf),
    chart.published.map(dataOf),
    chart.others.map(dataOf),
  ];
  const all = [...own, ...published].flat();
  const isContinuous = axis?.numeric ?? false;
  const format = (value: number): string =>
    topic === "accuracy" ? percent(value, 1) : short(value);

  const edge = (frameAnchor: Plot.FrameAnchor) => ({ x: "at", frameAnchor }) as const;
  const figure = Plot.plot({
    width,
    height: HEIGHT,
    marginLeft: 42,
    marginRight: 14,
    marginTop: 26,
    marginBottom: 38,
    style: { color: palette.muted, fontSize: "11px", fontFamily: "inherit" },
    ariaLabel: `${chart.title}${axis ? `, against ${axis.name}` : ""}`,
    x: axis ? xScale(axis) : { type: "point", domain: chart.lines.map(({ look }) => look.label) },
    y: {
      label: TOPICS[topic].axis,
      labelArrow: false,
      grid: true,
      nice: true,
      ticks: 5,
      tickSize: 0,
      tickFormat: topic === "accuracy" ? "~%" : short,
      ...yDomain([...all, ...others.flat()], topic === "accuracy"),
    },
    marks: [
      axis ? null : Plot.axisX({ label: null, lineWidth: 6 }),
      own.map((data) => spread(data, isContinuous)),
      others
        .filter(([first]) => isContinuous && first?.line.look.symbol)
        .map((data) =>
          Plot.line(data, { x: "at", y: "y", sort: "at", stroke: palette.edge, strokeWidth: 1 }),
        ),
      own.map((data) => curve(data, isContinuous)),
      published.map((data) => overlay(data, palette.card)),
      Plot.dot(
        all.filter((datum) => datum.diverged > 0),
        { ...edge("bottom"), dy: -8, symbol: "times", r: 4, stroke: palette.alarm },
      ),
      Plot.text(
        all.filter((datum) => datum.mean === Infinity),
        { ...edge("top"), text: () => "∞", fontSize: 16 },
      ),
      Plot.tip(
        all,
        Plot.pointer({
          x: "at",
          y: "y",
          className: "tip",
          fill: palette.card,
          stroke: palette.edge,
          title: (datum: Datum) => describe(datum, axes, format),
        }),
      ),
    ],
  });
  // Marks are named for screen readers one by one, which helps nobody: the chart is one image.
  figure.setAttribute("role", "img");
  for (const mark of figure.querySelectorAll("g[aria-label]")) mark.removeAttribute("aria-label");
  return figure as SVGSVGElement;
}

function xScale({ name, labels, numeric }: Axis): Plot.ScaleOptions {
  const common = {
    label: name.replaceAll("_", " "),
    labelAnchor: "center",
    labelArrow: false,
  } as const;
  if (!numeric) return { ...common, type: "point", domain: labels };
  if (name === "theta") {
    return { ...common, label: "θ: how much the caption tells", domain: [0, 1], ticks: 5 };
  }
  const [low, high] = [Math.min(...labels.map(Number)), Math.max(...labels.map(Number))];
  const type = low > 0 && high / low >= LOG_SPAN ? "log" : "linear";
  return {
    ...common,
    type,
    domain: [low, high],
    ticks: type === "log" && labels.length <= 8 ? labels.map(Number) : 5,
    tickFormat: short,
    inset: 8,
  };
}

/** Errors start at zero. Accuracies get at least a few points, or rounding would look like news. */
function yDomain(data: Datum[], isAccuracy: boolean): Plot.ScaleOptions {
  const values = data.flatMap(({ y, low, high }) => [y, low, high]).filter(Number.isFinite);
  if (values.length === 0) return { domain: [isAccuracy ? 0.5 : 0, 1] };
  const low = values.reduce((least, value) => Math.min(least, value));
  const high = values.reduce((most, value) => Math.max(most, value));
  if (!isAccuracy) return { domain: [0, high || 1] };
  const room = Math.max(0, 0.04 - (high - low)) / 2;
  return { domain: [Math.max(0, low - room), Math.min(1, high + room)] };
}

function spread(data: Datum[], isContinuous: boolean): Plot.Markish {
  const [first] = data;
  if (!first || data.every((datum) => datum.spread === null)) return null;
  const { look, opacity } = first.line;
  const range = { x: "at", y1: "low", y2: "high", clip: true };
  return isContinuous
    ? Plot.areaY(data, { ...range, sort: "at", fill: look.colour, fillOpacity: 0.16 * opacity })
    : Plot.ruleX(data, { ...range, stroke: look.colour, strokeOpacity: opacity });
}

function curve(data: Datum[], isContinuous: boolean): Plot.Markish {
  const [first] = data;
  if (!first) return null;
  const { look, opacity } = first.line;
  const at = { x: "at", y: "y", opacity };
  const stroke = { stroke: look.colour, strokeWidth: 2, strokeDasharray: look.dash };
  const hasGaps = data.length === 1 || data.some((datum) => Number.isNaN(datum.y));
  const symbol = look.symbol ?? (isContinuous && !hasGaps ? undefined : "circle");
  return [
    isContinuous ? Plot.line(data, { ...at, ...stroke, sort: "at", strokeLinecap: "butt" }) : null,
    symbol && Plot.dot(data, { ...at, symbol, r: isContinuous ? 3 : 5, fill: look.colour }),
  ];
}

function overlay(data: Datum[], fill: string): Plot.Markish {
  const stroke = data[0]?.line.look.colour;
  return [
    Plot.ruleX(data, { x: "at", y1: "low", y2: "high", stroke, strokeOpacity: 0.55 }),
    Plot.dot(data, { x: "at", y: "y", symbol: "diamond2", r: 3.5, stroke, fill, strokeWidth: 1.3 }),
  ];
}

function describe(datum: Datum, axes: Axis[], format: (value: number) => string): string {
  const { line, x, mean, spread, source, count, diverged } = datum;
  const at = axes.map(({ name, numeric }, i) => {
    const value = (i === 0 ? x : line.line) ?? "";
    return `${name} = ${numeric ? short(Number(value)) : value}`;
  });
  const seeds = source === "trained" || source === "published" ? `, ${counted(count, "seed")}` : "";
  return [
    `${line.look.label}: ${format(mean)}${spread === null ? "" : ` ± ${format(spread)}`}`,
    ...at,
    `${source}${seeds}${diverged > 0 ? `; ${diverged} more diverged` : ""}`,
  ].join("\n");
}
