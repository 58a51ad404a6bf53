import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import katex from "katex";
import subsetFont from "subset-font";
import { type Plugin, defineConfig } from "vite";

/** Turns a `.tex` file of `% name` lines and formulas into MathML by name, so KaTeX is never sent. */
function formulas(): Plugin {
  return {
    name: "formulas",
    transform(source, id) {
      if (!id.endsWith(".tex")) return undefined;
      const entries = [...source.matchAll(/^% (\w+)\s+(.+)$/gm)].map(([, name, tex = ""]) => [
        name,
        katex.renderToString(String.raw`\displaystyle ${tex}`, { output: "mathml" }),
      ]);
      return { code: `export default ${JSON.stringify(Object.fromEntries(entries))};`, map: null };
    },
  };
}

/** Puts the letters and weights of Inter that the page uses into its style sheet: a third of the font. */
function font(): Plugin {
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

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  // A missing file must be a 404 and not the page, or an unbuilt module would look damaged.
  appType: "mpa",
  plugins: [svelte(), formulas(), font()],
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0 },
});
