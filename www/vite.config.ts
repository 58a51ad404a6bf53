import { svelte } from "@sveltejs/vite-plugin-svelte";
import katex from "katex";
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

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  // A missing file must be a 404 and not the page, or an unbuilt module would look damaged.
  appType: "mpa",
  plugins: [svelte(), formulas()],
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0 },
});
