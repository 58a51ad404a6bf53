// Lays a chart out at a size for print, with its title and its legend.
import type { Key } from "../draw/keys.js";
import { DARK, LIGHT } from "../draw/palette.js";
import { svgElement } from "../draw/picture.js";
import type { Chart } from "../figure/chart.js";
import { plot } from "../figure/plot.js";

/** Each size's width and its plot's height in inches, and its text in points. The first two are ICML's. */
export const SIZES = {
  column: { name: "Column", width: 3.25, height: 2.2, text: 8 },
  page: { name: "Page", width: 6.75, height: 3, text: 9 },
  slide: { name: "Slide", width: 10, height: 4.6, text: 16 },
};

export type Size = keyof typeof SIZES;

/** The size of a chart's text, in its own units. */
const TEXT = 11;
const TITLE = 12.5;
const LINE = 15;
const MARGIN = 2;
const SWATCH = 26;
const FONT = "Inter, Helvetica, Arial, sans-serif";

export interface Sheet {
  svg: SVGSVGElement;
  /** The width and the height in points. */
  points: [number, number];
}

/** `notes` and the `link` go into the file's metadata, and are not drawn. */
export function sheet(chart: Chart, keys: Key[], size: Size, notes: string[], link: string): Sheet {
  const pointsPerUnit = SIZES[size].text / TEXT;
  const units = (inches: number): number => (72 * inches) / pointsPerUnit;
  const width = units(SIZES[size].width);
  const titles = wrapped(chart.title, TITLE, width - 2 * MARGIN);
  const top = titles.length * (LINE + 2);
  const drawn = plot(onPaper(chart), LIGHT, { width, height: units(SIZES[size].height) });
  drawn.querySelectorAll(".tip").forEach((extra) => extra.remove());
  const bottom = top + Number(drawn.getAttribute("height"));
  const [entries, legendHeight] = legend(onPaper(keys), width);
  const height = bottom + legendHeight + MARGIN;

  const points: Sheet["points"] = [72 * SIZES[size].width, height * pointsPerUnit];
  const svg = svgElement("svg", {
    width: `${points[0]}pt`,
    height: `${points[1].toFixed(2)}pt`,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": FONT,
    "font-size": TEXT,
    fill: LIGHT.ink,
  });
  svg.append(
    svgElement("desc", {}, [`Made with Zero-Shot Lab: ${link}`, ...notes].join("\n")),
    metadata(link),
    svgElement("rect", { width, height, fill: LIGHT.card }),
    ...titles.map((line, i) =>
      svgElement("text", { x: MARGIN, y: TITLE + i * (LINE + 2), "font-size": TITLE }, line),
    ),
    // Editors and converters handle a group better than a nested picture.
    group(top, [...drawn.children], { "text-anchor": "middle", color: LIGHT.ink }),
    group(bottom, entries),
  );
  return { svg, points };
}

const TO_LIGHT = new Map(Object.values(DARK).map((colour, i) => [colour, Object.values(LIGHT)[i]]));

/** Paper is white, so the dark theme's colours are exchanged for the light one's. */
function onPaper<T>(value: T): T {
  if (Array.isArray(value)) return value.map(onPaper) as T;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, own]) => [
    key,
    key === "colour" ? (TO_LIGHT.get(own) ?? own) : onPaper(own),
  ]);
  return Object.fromEntries(entries) as T;
}

/** The link as Dublin Core's source, which drawing programs show among a document's properties. */
function metadata(link: string): Element {
  const RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
  const source = document.createElementNS("http://purl.org/dc/elements/1.1/", "dc:source");
  source.textContent = link;
  const parents = [
    document.createElementNS("http://creativecommons.org/ns#", "cc:Work"),
    document.createElementNS(RDF, "rdf:RDF"),
    svgElement("metadata", {}),
  ];
  return parents.reduce((child, parent) => (parent.append(child), parent), source);
}

function group(top: number, children: Element[], attributes = {}): SVGGElement {
  const own = svgElement("g", { transform: `translate(0,${top})`, ...attributes });
  own.append(...children);
  return own;
}

/** The legend's entries, flowing in rows, and their height. */
function legend(keys: Key[], width: number): [Element[], number] {
  let [x, y, rowHeight] = [MARGIN, 2, 0];
  const entries = keys.map(({ label, colour, dash, mark, isHollow, opacity = 1 }) => {
    const lines = wrapped(label, TEXT, width - SWATCH - 2 * MARGIN);
    const length = SWATCH + Math.max(0, ...lines.map((line) => lengthOf(line, TEXT)));
    if (x > MARGIN && x + length > width - MARGIN) [x, y, rowHeight] = [MARGIN, y + rowHeight, 0];
    const entry = svgElement("g", { transform: `translate(${x},${y})` });
    const line = { d: "M0,7h22", stroke: colour, "stroke-width": 2, opacity };
    if (dash) entry.append(svgElement("path", { ...line, "stroke-dasharray": dash }));
    const paint = isHollow ? { fill: "none", stroke: colour } : { fill: colour, stroke: "none" };
    if (mark) entry.append(svgElement("path", { d: mark, opacity, ...paint }));
    entry.append(
      ...lines.map((text, i) => svgElement("text", { x: SWATCH, y: 11 + i * LINE }, text)),
    );
    [x, rowHeight] = [x + length + 10, Math.max(rowHeight, LINE * lines.length)];
    return entry;
  });
  return [entries, y + rowHeight];
}

/** Breaks a text into lines at its spaces. An empty text has no lines. */
function wrapped(text: string, size: number, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && lengthOf(`${last} ${word}`, size) <= width)
      lines.splice(-1, 1, `${last} ${word}`);
    else lines.push(word);
  }
  return lines;
}

function lengthOf(text: string, size: number): number {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) throw new Error("this browser cannot measure text");
  context.font = `${size}px ${FONT}`;
  return context.measureText(text).width;
}
