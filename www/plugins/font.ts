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
