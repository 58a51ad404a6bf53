import katex from "katex";
import type { Plugin } from "vite";

/** Turns a `.tex` file of `% name` lines and formulas into MathML by name, so KaTeX is never sent. */
export function formulas(): Plugin {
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
