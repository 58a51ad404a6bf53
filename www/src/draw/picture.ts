// Turns a card into an SVG or a PNG file.
import { clipped } from "../words.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 14;
const FOOT_SIZE = 10;
const PNG_SCALE = 3;
/** The length in bytes of a PNG's signature and its first chunk. */
const PNG_HEAD = 33;

/** One picture of a card's `[data-export]` parts, each where it stands on the page, over some `notes`. */
export function picture(card: HTMLElement, notes: string[], link: string): SVGSVGElement {
  const parts = [...card.querySelectorAll("[data-export] svg, [data-export='text']")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const top = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const width = Math.ceil(Math.max(...boxes.map((box) => box.right)) + MARGIN - left);
  const bottom = Math.max(...boxes.map((box) => box.bottom)) - top;
  const letters = Math.floor((width - 2 * MARGIN) / (0.55 * FOOT_SIZE));
  const wrapped = new RegExp(`\\S.{0,${letters}}(?= |$)|\\S{1,${letters}}`, "g");
  const lines = notes.flatMap((note) => note.match(wrapped) ?? []);
  const lineAt = (line: number): number => bottom + 4 + 1.4 * FOOT_SIZE * line;
  const height = Math.ceil(lineAt(lines.length) + MARGIN);

  const root = svgElement("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Inter, Helvetica, Arial, sans-serif",
  });
  root.append(
    svgElement("desc", {}, `Made with Zero-Shot Lab: ${link}`),
    svgElement("rect", { width, height, fill: getComputedStyle(card).backgroundColor }),
    ...lines.map((line, i) =>
      svgElement(
        "text",
        { x: MARGIN, y: lineAt(i + 1), fill: getComputedStyle(card).color, "font-size": FOOT_SIZE },
        line,
      ),
    ),
  );
  for (const part of parts) {
    const box = part.getBoundingClientRect();
    const [x, y] = [box.left - left, box.top - top];
    const { color, fontSize, fontWeight } = getComputedStyle(part);
    if (part instanceof SVGSVGElement) {
      const copy = part.cloneNode(true) as SVGSVGElement;
      copy.removeAttribute("font-family");
      copy.querySelectorAll(".tip").forEach((extra) => extra.remove());
      root.append(set(copy, { x, y, width: box.width, height: box.height, color }));
    } else {
      const baseline = y + box.height / 2 + 0.36 * parseFloat(fontSize);
      const font = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
      root.append(svgElement("text", { x, y: baseline, ...font }, fitted(part)));
    }
  }
  return root;
}

/** A part's text, cut short if the page clips it. */
function fitted(part: Element): string {
  const text = part.textContent.trim();
  const letters =
    (1.3 * part.getBoundingClientRect().width) /
    (0.5 * parseFloat(getComputedStyle(part).fontSize));
  return clipped(text, Math.max(8, letters));
}

export function svg(picture: SVGSVGElement): Blob {
  // A name may hold characters that XML forbids.
  const text = new XMLSerializer()
    .serializeToString(picture)
    .replaceAll(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "\ufffd");
  return new Blob([text], { type: "image/svg+xml" });
}

export async function png(picture: SVGSVGElement, link: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg(picture));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const plain = await canvas.convertToBlob();
  const parts = [plain.slice(0, PNG_HEAD), textChunk("Source", link), plain.slice(PNG_HEAD)];
  return new Blob(parts, { type: plain.type });
}

/** A PNG chunk of UTF-8 text: its length, its body, and the body's CRC-32. */
function textChunk(keyword: string, text: string): Blob {
  const body = new TextEncoder().encode(`iTXt${keyword}\0\0\0\0\0${text}`);
  let crc = ~0;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  const word = (value: number): BlobPart =>
    Uint8Array.of(value >> 24, value >> 16, value >> 8, value);
  return new Blob([word(body.length - 4), body, word(~crc)]);
}

type Attributes = Record<string, string | number>;

export function svgElement<Name extends keyof SVGElementTagNameMap>(
  name: Name,
  attributes: Attributes,
  text = "",
): SVGElementTagNameMap[Name] {
  const created = set(document.createElementNS(SVG, name), attributes);
  created.textContent = text;
  return created;
}

function set<T extends Element>(target: T, attributes: Attributes): T {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}
