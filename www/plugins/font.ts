import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import subsetFont from "subset-font";
import type { Plugin } from "vite";

/** Puts the letters and weights of Inter that the page uses into its style sheet: a third of the font. */
export function font(): Plugin {
  const FILE = "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
  const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
  const options = {
    targetFormat: "woff2",
    variationAxes: { wght: { min: 400, max: 700 } },
    keepFeatures: ["kern", "tnum"],
  } as const;
  return {
    name: "font",
    enforce: "pre",
    async transform(source, id) {
      if (!id.endsWith("/src/style.css")) return undefined;
      const whole = await readFile(createRequire(import.meta.url).resolve(FILE));
      const subset = await subsetFont(whole, `${ASCII}\u00a0’“”…–×±²°‹›äåçéèêíñóöøüßÄÖÜÉ`, options);
      return {
        code: source.replace("inter-subset", `data:font/woff2;base64,${subset.toString("base64")}`),
        map: null,
      };
    },
  };
}

/** The font that PDF files embed: Inter's Latin, Greek and Cyrillic letters, and common symbols. */
export function printFont(): Plugin {
  const [ID, FILE] = ["virtual:print-font", "inter-ui/web/Inter-Regular.woff2"];
  const RANGES = [" ~", "\u00a0\u00ac", "\u00ae\u017f", "ΑΡ", "ΣΩ", "αω", "Ѐџ", "₀₉"];
  const characters = RANGES.map((range) => {
    const [first, last] = [range.charCodeAt(0), range.charCodeAt(1)];
    return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
  })
    .concat("–—‘’“”…‖−√∞≈≠≤≥←→")
    .join("");
  const options = { targetFormat: "sfnt", keepFeatures: [] } as const;
  return {
    name: "print-font",
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const whole = await readFile(createRequire(import.meta.url).resolve(FILE));
      const subset = await subsetFont(whole, characters, options);
      const exports = Object.entries({ base64: subset.toString("base64"), characters });
      return exports
        .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};`)
        .join("\n");
    },
  };
}
