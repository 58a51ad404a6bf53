// Draws a chart. Observable Plot is large, so this file is loaded after the first screen.
import * as Plot from "@observablehq/plot";
import type { Axis, CurvePoint } from "zeroshot-lab";
import { counted, short } from "../words.js";
import { type Chart, type Line, formatted, isOfRates } from "./chart.js";
import { TOPICS } from "./series.js";

const HEIGHT = 270;
/** Values that span this factor go on a log scale. */
const LOG_SPAN = 50;
const CENTRED = { labelAnchor: "center", labelArrow: false } as const;

interface Datum extends CurvePoint {
  line: Line;
  at: number | string;
  /** NaN where the mean cannot be drawn, which breaks the line there. */
  y: number;
  low: number;
  high: number;
}

/** `cursor` is the value along the chart that the keyboard has reached. */
export function plot(chart: Chart, width: number, cursor?: string): SVGSVGElement {
  const { topic, axes, palette } = chart;
  const [axis] = axes;
  const isLog = topic === "estimation" || topic === "total";
  const dataOf = (line: Line): Datum[] =>
    line.points.map((point) => {
      const at = axis ? (axis.numeric ? Number(point.x) : point.x) : line.look.label;
      const isDrawn = Number.isFinite(point.mean) && (!isLog || point.mean > 0);
      const [y, spread] = [isDrawn ? point.mean : NaN, point.spread ?? NaN];
      return {
        ...point,
        line,
        at,
        y,
        low: Math.max(y - spread, isLog ? y / 4 : -Infinity),
        high: y + spread,
      };
    });
  const [own, published, pinned, others] = [
    chart.lines.map(dataOf),
    chart.published.map(dataOf),
    chart.pinned.map(dataOf),
    chart.others.map(dataOf),
  ];
  const all = [...own, ...published, ...pinned].flat();
  const isContinuous = axis?.numeric ?? false;

  const edge = (frameAnchor: Plot.FrameAnchor) => ({ x: "at", frameAnchor }) as const;
  const x: Plot.ScaleOptions = axis
    ? xScale(axis, isOfRates(chart))
    : { type: "point", domain: chart.lines.map(({ look }) => look.label) };
  const figure = Plot.plot({
    width,
    height: HEIGHT,
    className: "plot",
    marginLeft: isLog ? 54 : 42,
    marginRight: 14,
    marginTop: 26,
    marginBottom: 38,
    style: { color: palette.muted, fontSize: "11px", fontFamily: "inherit" },
    ariaLabel: `${chart.title}${axis ? `, against ${axis.name}` : ""}`,
    x,
    y: {
      label: TOPICS[topic].axis,
      labelArrow: false,
      grid: true,
      nice: true,
      ticks: 5,
      tickSize: 0,
      tickFormat: topic === "accuracy" ? "~%" : short,
      ...(isLog
        ? logDomain([...all, ...others.flat()])
        : yDomain([...all, ...others.flat()], topic === "accuracy")),
    },
    marks: [
      axis ? ownTicks(axis, x) : Plot.axisX({ label: null, lineWidth: 6 }),
      isOfRates(chart) ? guides(all, palette) : null,
      own.map((data) => spread(data, isContinuous)),
      others
        .filter(([first]) => isContinuous && first?.line.look.symbol)
        .map((data) =>
          Plot.line(data, { x: "at", y: "y", sort: "at", stroke: palette.edge, strokeWidth: 1 }),
        ),
      cursor === undefined
        ? null
        : Plot.ruleX([isContinuous ? Number(cursor) : cursor], {
            className: "tip",
            stroke: palette.ink,
          }),
      pinned.map((data) => earlier(data, isContinuous)),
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
          title: (datum: Datum) => describe(datum, chart),
        }),
      ),
    ],
  });
  // Marks are named for screen readers one by one, which helps nobody: the chart is one image.
  figure.setAttribute("role", "img");
  for (const mark of figure.querySelectorAll("g[aria-label]")) mark.removeAttribute("aria-label");
  figure.querySelector("style")?.remove();
  return figure as SVGSVGElement;
}

function xScale({ name, labels, numeric }: Axis, isLog: boolean): Plot.ScaleOptions {
  const common = { label: name.replaceAll("_", " "), ...CENTRED };
  if (!numeric) return { ...common, type: "point", domain: labels };
  if (name === "theta") {
    return { ...common, label: "θ: how much the caption tells", domain: [0, 1], ticks: 5 };
  }
  const [low, high] = [Math.min(...labels.map(Number)), Math.max(...labels.map(Number))];
  const type = low > 0 && (isLog || high / low >= LOG_SPAN) ? "log" : "linear";
  return {
    ...common,
    type,
    domain: [low, high],
    ticks: 5,
    tickFormat: tickText,
    inset: 8,
  };
}

/** A log scale would label only its round ticks, and not the few values that were swept. */
function ownTicks({ labels }: Axis, { type, label }: Plot.ScaleOptions): Plot.Markish {
  return type === "log" && labels.length <= 8
    ? Plot.axisX(labels.map(Number), { text: tickText, label, ...CENTRED })
    : null;
}

function tickText(tick: number): string {
  return Number.isInteger(tick) ? String(tick) : short(tick);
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

function logDomain(data: Datum[]): Plot.ScaleOptions {
  const powers = data
    .flatMap(({ y, low, high }) => [y, low, high])
    .filter(Number.isFinite)
    .map(Math.log10);
  const first = Math.floor(
    powers.reduce((least, power) => Math.min(least, power), powers[0] ?? -4),
  );
  const last = Math.max(
    first + 1,
    Math.ceil(powers.reduce((most, power) => Math.max(most, power), powers[0] ?? -1)),
  );
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => 10 ** (first + i));
  return { type: "log", nice: false, domain: [10 ** first, 10 ** last], ticks };
}

/** Lines of slope −½ and −1, from the lowest of the first points. */
function guides(data: Datum[], { edge, muted }: Chart["palette"]): Plot.Markish {
  const drawn = data
    .filter(({ y }) => y > 0)
    .toSorted((a, b) => Number(a.at) - Number(b.at) || a.y - b.y);
  const [start, end] = [drawn[0], Number(drawn.at(-1)?.at)];
  if (!start || Number(start.at) === end) return null;
  return Object.entries({ "slope −½": -0.5, "slope −1": -1 }).map(([text, slope]) => {
    const at = (x: number): [number, number] => [x, start.y * (x / Number(start.at)) ** slope];
    return [
      Plot.line([at(Number(start.at)), at(end)], { stroke: edge, strokeWidth: 1.5, clip: true }),
      Plot.text([at(Math.sqrt(Number(start.at) * end))], {
        text: () => text,
        fill: muted,
        dy: slope < -0.5 ? 14 : -12,
        clip: true,
      }),
    ];
  });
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

/** A pinned run lies under the present one as a broad, pale line. */
function earlier(data: Datum[], isContinuous: boolean): Plot.Markish {
  const common = { x: "at", y: "y", opacity: 0.3, clip: true };
  const colour = data[0]?.line.look.colour;
  return isContinuous && data.length > 1
    ? Plot.line(data, { ...common, sort: "at", stroke: colour, strokeWidth: 6 })
    : Plot.dot(data, { ...common, r: 8, fill: colour });
}

function overlay(data: Datum[], fill: string): Plot.Markish {
  const stroke = data[0]?.line.look.colour;
  return [
    Plot.ruleX(data, { x: "at", y1: "low", y2: "high", stroke, strokeOpacity: 0.55 }),
    Plot.dot(data, { x: "at", y: "y", symbol: "diamond2", r: 3.5, stroke, fill, strokeWidth: 1.3 }),
  ];
}

function describe(datum: Datum, chart: Chart): string {
  const { axes, pinned } = chart;
  const format = (value: number): string => formatted(chart, value);
  const { line, x, mean, spread, source, count, diverged } = datum;
  const at = axes.map(({ name, numeric }, i) => {
    const value = (i === 0 ? x : line.line) ?? "";
    return `${name} = ${numeric ? short(Number(value)) : value}`;
  });
  const seeds = source === "trained" || source === "published" ? `, ${counted(count, "seed")}` : "";
  return [
    `${line.look.label}: ${format(mean)}${spread === null ? "" : ` ± ${format(spread)}`}`,
    ...at,
    `${pinned.includes(line) ? "pinned, " : ""}${source}${seeds}${diverged > 0 ? `; ${diverged} more diverged` : ""}`,
  ].join("\n");
}
