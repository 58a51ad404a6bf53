// The report as one HTML file, with its charts and thumbnails inside it. It has no scripts and fetches nothing.
import type { Outlook } from "zeroshot-lab/embeddings";
import type { Palette } from "../../draw/palette.js";
import { picture } from "../../draw/picture.js";
import { counted, percent } from "../../words.js";
import * as galleries from "./galleries.js";
import type { Gallery, Shown, Thumbnail } from "./galleries.js";
import { className } from "./looks.js";
import { HEADLINES, caveat, explanations } from "./method.js";

/** These limits keep the file small enough to send: each part of a gallery shows its first few images. */
const [PER_PART, MOST_PICTURES, MOST_CLASSES, MOST_CONFUSIONS] = [12, 1500, 200, 30];
const PICTURE_PIXELS = 112;

type Child = Node | string | undefined | Child[];

/** An element. Strings become text, so no name can turn into markup. */
function element(tag: string, ...children: Child[]): HTMLElement {
  const [name = "div", className] = tag.split(".");
  const created = document.createElement(name);
  if (className) created.className = className;
  const flat = (child: Child): (Node | string)[] =>
    Array.isArray(child) ? child.flatMap(flat) : child ? [child] : [];
  created.append(...flat(children));
  return created;
}

function table(headings: string[], rows: string[][]): HTMLElement {
  const row = (cell: string, texts: string[]): HTMLElement =>
    element(
      "tr",
      texts.map((text) => element(cell, text)),
    );
  return element(
    "div.wide",
    element(
      "table",
      row("th", headings),
      rows.map((texts) => row("td", texts)),
    ),
  );
}

function folded(title: string, ...children: Child[]): HTMLElement {
  return element("details", element("summary", title), children);
}

function interval({ top1, range }: { top1: number; range: [number, number] }): string {
  return `${percent(top1, 1)} (${range.map((end) => (100 * end).toFixed(1)).join(" to ")})`;
}

function ofOutlook({ report }: Shown, outlook: Outlook, chart: Child): Child {
  const [steps, advice] = [galleries.stepsOf(outlook), report.sets[0]?.advice];
  const ofSteps = steps.map(
    ({ classes }) => new Map(classes.map((own) => [own.class, interval(own)])),
  );
  const ofClass = (own: number): string[] => [
    className(report, own),
    ...ofSteps.map((step) => step.get(own) ?? ""),
  ];
  const templates = outlook.chosen_prompts?.templates;
  return [
    advice &&
      element(
        "div.verdict",
        element("h2", HEADLINES[advice.suggests]),
        element("p", advice.reason),
        outlook.target && element("p", outlook.target.sentence),
      ),
    chart,
    element("p.note", caveat(report, outlook)),
    explanations(outlook).map(([name, text]) => element("p", element("b", `${name}. `), text)),
    templates &&
      folded(
        "The templates of the best wording",
        element(
          "ul",
          templates.map((text) => element("li", text)),
        ),
      ),
    folded(
      "The outlook for each class",
      table(
        ["Class", ...steps.map(({ name }) => name)],
        [
          ["All classes", ...steps.map(interval)],
          ...outlook.today.classes.map((own) => ofClass(own.class)),
        ],
      ),
    ),
  ];
}

/** The galleries under each heading. The worst classes come first. */
function allGalleries(shown: Shown): Record<string, Gallery[]> {
  const { outlook, predicted, sets, understood } = shown.report;
  const scored = sets[0]?.classes.map((own) => own.class).reverse() ?? [];
  const classes = [...new Set([...scored, ...understood.classes.keys()])].slice(0, MOST_CLASSES);
  return {
    "Images that need a look": predicted ? [galleries.leastCertain(shown)] : [],
    "The images behind each step": outlook
      ? galleries.stepsOf(outlook).map((step) => galleries.ofStep(shown, outlook, step))
      : [],
    "The most common confusions": (sets[0]?.confusions ?? [])
      .slice(0, MOST_CONFUSIONS)
      .map((own) => galleries.ofConfusion(shown, own.class, own.predicted)),
    "The images of each class": classes.map((own) => galleries.ofClass(shown, own)),
  };
}

/** A small JPEG as a data URL. A picture that cannot be read is left out, and its name remains. */
async function shrunk(thumbnail: Thumbnail, image: number): Promise<string | undefined> {
  try {
    const source = Object.assign(new Image(), { src: (await thumbnail(image)) ?? "" });
    await source.decode();
    const scale = PICTURE_PIXELS / Math.max(source.width, source.height);
    const [width, height] = [Math.ceil(scale * source.width), Math.ceil(scale * source.height)];
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = "#fff";
    context.fillRect(0, 0, width, height);
    context.drawImage(source, 0, 0, width, height);
    return canvas.toDataURL("image/jpeg", 0.75);
  } catch {
    return undefined;
  }
}

/** `root` holds the page's cards, whose charts are copied as they stand. */
export async function savedPage(
  shown: Shown,
  root: HTMLElement,
  palette: Palette,
  thumbnail?: Thumbnail,
): Promise<Blob> {
  const { outlook, sets, probe, understood, settings, version } = shown.report;
  const cards = [...root.querySelectorAll("figure")];
  const ofOutlookCard = root.querySelector("[data-outlook] figure") as HTMLElement | null;
  const chart = (card: HTMLElement): HTMLElement => {
    const drawn = picture(card, [], "");
    drawn.querySelector("desc")?.remove();
    const notes = card.querySelectorAll(":scope > p, :scope > div > p");
    return element(
      "figure",
      drawn,
      [...notes].map((note) => element("p.note", note.textContent)),
    );
  };
  const [lead, charts] = [
    ofOutlookCard ? chart(ofOutlookCard) : undefined,
    cards.filter((card) => card !== ofOutlookCard).map(chart),
  ];

  // A picture is a class of the style sheet, so that it is stored once however often it appears.
  const pictured = new Set<number>();
  const tile = (image: number): HTMLElement => {
    if (thumbnail && pictured.size < MOST_PICTURES) pictured.add(image);
    const name = galleries.imageName(shown.images, image);
    return element(
      "li",
      pictured.has(image) ? element(`div.picture p${image}`) : undefined,
      galleries.verdict(shown, image),
      element("div.note", name),
    );
  };
  const part = ({ heading, images }: Gallery["parts"][number]): Child => [
    element(
      "h3",
      `${heading} (${images.length > PER_PART ? `${PER_PART} of ` : ""}${images.length.toLocaleString("en")})`,
    ),
    element("ul.images", images.slice(0, PER_PART).map(tile)),
  ];
  const sections = Object.entries(allGalleries(shown)).map(([heading, all]) => {
    const filled = all.filter(({ parts }) => parts.length > 0);
    return filled.length > 0
      ? [element("h2", heading), filled.map(({ title, parts }) => folded(title, parts.map(part)))]
      : [];
  });
  let pictures = "";
  for (const image of pictured) {
    const url = thumbnail && (await shrunk(thumbnail, image));
    if (url) pictures += `.p${image}{background-image:url(${url})}\n`;
  }

  const classifiers = [
    ...sets,
    ...(probe ? [{ ...probe, name: "A linear probe with all the labels" }] : []),
  ];
  const body = element(
    "body",
    element("h1", "Zero-shot report"),
    element(
      "p.note",
      `${counted(understood.images + understood.unlabelled, "image")} in ${understood.classes.length} classes. Made with Zero-Shot Lab ${version}, with seed ${settings.seed}.`,
    ),
    sets.map(({ name, hint }) => hint && element("p.problem", `${name}: ${hint}`)),
    outlook && ofOutlook(shown, outlook, lead),
    element("h2", "Details"),
    sets[0] &&
      table(
        ["Classifier", "Top-1", "Top-5", "Mean recall"],
        classifiers.map((own) => [
          own.name,
          ...[own.top1, own.top5, own.mean_per_class_recall].map((share) =>
            share === undefined ? "" : percent(share, 1),
          ),
        ]),
      ),
    element("div.charts", charts),
    sections,
    element(
      "p.note",
      "An arrow leads from an image’s label to the class that today’s prompts predict.",
    ),
    element("h2", "Inputs"),
    understood.notes.map((note) => element("p", note)),
    understood.sets.map(({ name, kind, most }) =>
      element("p.note", `${name}: ${kind}, up to ${counted(most, "prompt")} per class.`),
    ),
    understood.files.map(({ name, sha256 }) => element("p.note", `${name}: SHA-256 ${sha256}`)),
  );
  const head = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>Zero-shot report</title><style>${style(palette)}${pictures}</style>`;
  return new Blob([head, body.outerHTML, "</html>\n"], { type: "text/html" });
}

function style({ card, page, ink, muted, line, alarm, indirect }: Palette): string {
  return `
body{max-width:58rem;margin:2rem auto;padding:0 1rem;background:${card};color:${ink};font:15px/1.45 Inter,system-ui,sans-serif;overflow-wrap:anywhere}
h1{margin:0}h2{margin:2rem 0 .5rem;font-size:1.25rem}h3{font-size:.9rem}figure{margin:1rem 0}figure>svg{max-width:100%;height:auto}
.verdict{padding:.1rem 1rem;border-left:4px solid ${indirect};background:${page};font-size:1.05rem}.verdict h2{margin-top:.8rem}
.note{color:${muted};font-size:.8rem}.problem{color:${alarm}}.wide{overflow-x:auto}
.charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(22rem,100%),1fr));gap:0 1.5rem}
table{border-collapse:collapse;font-size:.85rem;overflow-wrap:normal}th,td{padding:.25rem 1rem .25rem 0;border-bottom:1px solid ${line};text-align:left}td+td{white-space:nowrap}
details{padding:.3rem 0;border-top:1px solid ${line}}summary{cursor:pointer}
.images{display:grid;grid-template-columns:repeat(auto-fill,minmax(8rem,1fr));gap:.6rem;padding:0;list-style:none;font-size:.8rem}
.picture{aspect-ratio:1;background:${page} center/contain no-repeat;print-color-adjust:exact}
`;
}
