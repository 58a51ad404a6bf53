// Draws a chart. Observable Plot is large, so this file is loaded after the first screen.
import * as Plot from "@observablehq/plot";
import type { Axis, CurvePoint } from "zeroshot-lab";
import { MARKS } from "../draw/keys.js";
import type { Palette } from "../draw/palette.js";
import { svgElement } from "../draw/picture.js";
import { counted, short } from "../words.js";
import {
  type Chart,
  type Line,
  axisLabels,
  bandAround,
  formatted,
  hasPredictions,
  isLogAlong,
  isOfRates,
} from "./chart.js";

const HEIGHT = 270;
/** The width of a digit or an average letter of an axis, in pixels. */
const LETTER_WIDTH = 6.8;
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
export function plot(
  chart: Chart,
  palette: Palette,
  {
    width,
    height = HEIGHT,
    cursor,
  }: { width: number; height?: number; cursor?: string | undefined },
): SVGSVGElement {
  const { kind, axes } = chart;
  const [axis] = axes;
  const [isLog, isShare] = [chart.isLogY ?? kind.scale === "log", kind.scale === "share"];
  const titles = axisLabels(chart);
  const dataOf = (line: Line): Datum[] =>
    line.points.map((point) => {
      const at = axis ? (axis.numeric ? Number(point.x) : point.x) : line.look.label;
      const isDrawn = Number.isFinite(point.mean) && (!isLog || point.mean > 0);
      const y = isDrawn ? point.mean : NaN;
      const [low, high] = bandAround({ ...point, mean: y }, chart.band);
      // A band that reaches below zero has no lower end on a log scale.
      return { ...point, line, at, y, low: isLog && low <= 0 ? y / 4 : low, high };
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
  // A pinned run may have been swept over other values, or have other lines.
  const labels = [
    ...new Set([
      ...(axis?.labels ?? []),
      ...[...own, ...pinned].flat().map(({ at }) => String(at)),
    ]),
  ];
  const x: Plot.ScaleOptions = axis
    ? xScale({ ...axis, labels }, titles.x, isLogAlong(chart, labels))
    : { type: "point", domain: labels };
  const y = isLog
    ? logDomain([...all, ...others.flat()])
    : yDomain([...all, ...others.flat()], isShare);
  const yText = isShare ? (tick: number) => `${short(100 * tick)}%` : tickText;
  const marginLeft = 16 + LETTER_WIDTH * Math.max(...y.ticks.map((tick) => yText(tick).length));
  const names = isContinuous ? undefined : nameTicks(labels, x, width - marginLeft);
  const figure = Plot.plot({
    width,
    height: height + (names?.extraHeight ?? 0),
    className: "plot",
    marginLeft,
    marginRight: 14,
    marginTop: titles.y ? 26 : 10,
    marginBottom: (titles.x || !axis ? 38 : 24) + (names?.extraHeight ?? 0),
    style: { color: palette.muted, fontSize: "11px", fontFamily: "inherit" },
    ariaLabel: `${chart.title}${axis ? `, against ${axis.name}` : ""}`,
    x,
    y: {
      label: titles.y || null,
      labelArrow: false,
      grid: true,
      tickSize: 0,
      tickFormat: yText,
      ...y,
    },
    marks: [
      names?.mark ??
        (axis?.name === "theta" && x.type !== "log"
          ? null
          : ownTicks(labels, x, width - marginLeft)),
      isLog && x.type === "log" && isOfRates(chart)
        ? hasPredictions(chart)
          ? own.map((data) => prediction(data, palette))
          : guides(all, palette)
        : null,
      own.map((data) => band(data, isContinuous)),
      others
        .filter(([first]) => isContinuous && first?.line.look.mark)
        .map((data) =>
          Plot.line(data, { x: "at", y: "y", sort: "at", stroke: palette.edge, strokeWidth: 1 }),
        ),
      cursor === undefined
        ? null
        : Plot.ruleX([isContinuous ? Number(cursor) : cursor], {
            className: "tip",
            stroke: palette.ink,
          }),
      pinned.map((data) => pinnedCurve(data, isContinuous)),
      own.map((data) => curve(data, isContinuous, width)),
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
  // Plot labels every mark for screen readers, but the chart is better announced as one image.
  figure.setAttribute("role", "img");
  for (const mark of figure.querySelectorAll("g[aria-label]")) mark.removeAttribute("aria-label");
  figure.querySelector("style")?.remove();
  return figure as SVGSVGElement;
}

function xScale({ name, labels, numeric }: Axis, title: string, isLog = false): Plot.ScaleOptions {
  const common = { label: title || null, ...CENTRED };
  if (!numeric) return { ...common, type: "point", domain: labels };
  if (name === "theta" && !isLog) return { ...common, domain: [0, 1], ticks: 5 };
  const [low, high] = [Math.min(...labels.map(Number)), Math.max(...labels.map(Number))];
  const type = isLog ? "log" : "linear";
  return {
    ...common,
    type,
    domain: [low, high],
    ticks: 4,
    tickFormat: tickText,
    inset: 8,
  };
}

/** Ticks at the swept values, where round ticks would miss them or fall between whole numbers. */
function ownTicks(
  labels: string[],
  { type, label }: Plot.ScaleOptions,
  width: number,
): Plot.Markish {
  const values = labels.map(Number).sort((a, b) => b - a);
  if (type !== "log" && (values.length > 10 || !values.every(Number.isInteger))) return null;
  const warp = type === "log" ? Math.log : Number;
  const [high = 1, low = 1] = [values[0], values.at(-1)];
  const pixels = (from: number, to: number): number =>
    ((width - 30) * (warp(from) - warp(to))) / (warp(high) - warp(low));
  const ticks: number[] = [];
  for (const value of values) {
    const last = ticks.at(-1);
    const letters = last && (tickText(last).length + tickText(value).length) / 2 + 0.5;
    if (!last || !letters || pixels(last, value) > LETTER_WIDTH * letters) ticks.push(value);
  }
  return Plot.axisX(ticks, { text: tickText, label, ...CENTRED });
}

/** An axis of names, which stand upright if they have no room side by side. */
function nameTicks(
  names: string[],
  { label = null }: Plot.ScaleOptions,
  width: number,
): { mark: Plot.Markish; extraHeight: number } {
  const longest = (words: string[]): number =>
    LETTER_WIDTH * Math.max(0, ...words.map((word) => word.length));
  const room = width / Math.max(1, names.length);
  const isUpright = longest(names.flatMap((name) => name.split(/[ -]/))) > room + 8;
  const layout = isUpright
    ? { tickRotate: -90, lineWidth: 9, lineHeight: 0.9 }
    : { lineWidth: room / 12 };
  const lines = Math.ceil(longest(names) / room);
  const extraHeight = isUpright ? Math.min(90, longest(names)) : 12 * Math.max(0, lines - 1);
  return { mark: Plot.axisX({ label, ...layout, ...CENTRED }), extraHeight };
}

/** At most six characters, as in 0.0025, 16000 or 2.5e-7. */
function tickText(tick: number): string {
  const plain = Number.isInteger(tick) ? String(tick) : short(tick);
  return plain.length <= 6 ? plain : Number(tick.toPrecision(3)).toExponential().replace("+", "");
}

type YScale = Plot.ScaleOptions & { ticks: number[] };

function extent(data: Datum[]): [number, number] | undefined {
  const values = data.flatMap(({ y, low, high }) => [y, low, high]).filter(Number.isFinite);
  if (values.length === 0) return undefined;
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** Errors start at zero. Accuracies span at least four points, so that noise does not look large. */
function yDomain(data: Datum[], isAccuracy: boolean): YScale {
  const [least, most] = extent(data) ?? [0.5, 1];
  const room = Math.max(0, 0.04 - (most - least)) / 2;
  const [low, high] = isAccuracy
    ? [Math.max(0, least - room), Math.min(1, most + room)]
    : [Math.min(0, ...data.map(({ y }) => y || 0)), most || 1];
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = power * ([1, 2, 5].find((factor) => high - low <= 6 * factor * power) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  return { domain: [first * step, last * step], ticks };
}

function logDomain(data: Datum[]): YScale {
  const [least, most] = extent(data) ?? [1e-4, 0.1];
  const first = Math.floor(Math.log10(least));
  const last = Math.min(308, Math.max(first + 1, Math.ceil(Math.log10(most))));
  const stride = Math.ceil((last - first) / 7);
  const count = Math.floor((last - first) / stride) + 1;
  const ticks = Array.from({ length: count }, (_, i) => 10 ** (first + i * stride));
  return { type: "log", domain: [10 ** first, 10 ** last], ticks };
}

/** Lines of slope −½ and −1, from the lowest of the first points. */
function guides(data: Datum[], { edge, muted }: Palette): Plot.Markish {
  const drawn = data
    .filter(({ y }) => y > 0)
    .toSorted((a, b) => Number(a.at) - Number(b.at) || a.y - b.y);
  const [start, end] = [drawn[0], Number(drawn.at(-1)?.at)];
  if (!start || Number(start.at) === end) return null;
  return Object.entries({ "slope −½": -0.5, "slope −1": -1 }).map(([text, slope]) => {
    const at = (x: number): [number, number] => [x, start.y * (x / Number(start.at)) ** slope];
    return [
      Plot.line([at(Number(start.at)), at(end)], { stroke: edge, strokeWidth: 1.5, clip: true }),
      Plot.text([at(Number(start.at) ** 0.6 * end ** 0.4)], {
        text: () => text,
        fill: muted,
        dy: slope < -0.5 ? 14 : -12,
        clip: true,
      }),
    ];
  });
}

/** A line with the predicted slope. Theory does not predict its height, so it passes through the curve's middle. */
function prediction(data: Datum[], { indirect }: Palette): Plot.Markish {
  const drawn = data.filter(({ y }) => y > 0);
  const slope = drawn[0]?.line.predicted_slope;
  if (slope === undefined) return null;
  const heights = drawn.map(({ at, y }) => Math.log(y) - slope * Math.log(Number(at)));
  const height = Math.exp(heights.reduce((sum, own) => sum + own) / heights.length);
  const y = ({ at }: Datum): number => height * Number(at) ** slope;
  const stroke = { stroke: indirect, strokeWidth: 2, strokeDasharray: "6 3" };
  return Plot.line(drawn, { x: "at", y, sort: "at", ...stroke, clip: true });
}

function band(data: Datum[], isContinuous: boolean): Plot.Markish {
  const [first] = data;
  if (!first || data.every((datum) => Number.isNaN(datum.high))) return null;
  const { look } = first.line;
  const { opacity = 1 } = look;
  const range = { x: "at", y1: "low", y2: "high", clip: true };
  return isContinuous
    ? Plot.areaY(data, { ...range, sort: "at", fill: look.colour, fillOpacity: 0.16 * opacity })
    : Plot.ruleX(data, { ...range, stroke: look.colour, strokeOpacity: opacity });
}

function curve(data: Datum[], isContinuous: boolean, width: number): Plot.Markish {
  const [first] = data;
  if (!first) return null;
  const { colour, dash, mark, opacity, isBars, isHollow } = first.line.look;
  const common = { x: "at", y: "y", stroke: colour, opacity };
  if (isBars)
    return Plot.ruleX(data, { ...common, strokeWidth: Math.min(14, (0.6 * width) / data.length) });
  const isJoined = isContinuous && dash !== undefined;
  const hasGaps = data.length === 1 || data.some((datum) => Number.isNaN(datum.y));
  const marker = mark ?? (isJoined && !hasGaps ? undefined : MARKS.circle);
  // Points are drawn with the legend's own path, so that the two cannot differ.
  const points: Plot.RenderFunction = (_, { x, y }) => {
    const group = svgElement("g", {
      opacity: opacity ?? 1,
      fill: isHollow ? "none" : colour,
      stroke: isHollow ? colour : "none",
    });
    for (const datum of data.filter((each) => !Number.isNaN(each.y))) {
      const transform = `translate(${x?.(datum.at)},${y?.(datum.y)}) scale(${isContinuous ? 0.9 : 1.4}) translate(-11,-7)`;
      group.append(svgElement("path", { d: marker ?? "", transform }));
    }
    return group;
  };
  const stroke = { strokeWidth: 2, strokeDasharray: dash, strokeLinecap: "butt" };
  return [
    isJoined ? Plot.line(data, { ...common, ...stroke, sort: "at" }) : null,
    marker ? points : null,
  ];
}

/** A pinned run lies under the present one as a broad, pale line. */
function pinnedCurve(data: Datum[], isContinuous: boolean): Plot.Markish {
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
  const at = [
    ...axes.slice(0, 1).map(({ name, numeric }) => `${name} = ${numeric ? short(Number(x)) : x}`),
    ...(line.lineName ? [`${line.lineName} = ${line.line}`] : []),
  ];
  const seeds = source === "trained" || source === "published" ? `, ${counted(count, "seed")}` : "";
  return [
    `${line.look.label}: ${format(mean)}${spread === null ? "" : ` ± ${format(spread)}`}`,
    ...at,
    `${pinned.includes(line) ? "pinned, " : ""}${source}${seeds}${diverged > 0 ? `; ${diverged} more diverged` : ""}`,
  ].join("\n");
}
