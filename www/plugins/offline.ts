import { readFile } from "node:fs/promises";
import { type Plugin, transformWithOxc } from "vite";
import { sha256 } from "./files.js";

/** Writes the service worker, with the list of this release's files. */
export function offline(): Plugin {
  const SOURCE = new URL("../src/offline/worker.ts", import.meta.url);
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    async generateBundle(_, bundle) {
      const { "index.html": page, ...others } = bundle;
      if (page?.type !== "asset") throw new Error("The build has no page.");
      // The WebGPU engine, the readers of Parquet, Arrow and Excel, and the module that runs a
      // pretrained model are large, and few need them.
      const isOptional = (name: string): boolean =>
        /^assets\/((gpu|evaluate-large)-|photos-.*\.wasm$)/.test(name);
      const names = Object.keys(others);
      const manifest = {
        integrity: sha256(page.source),
        files: names.filter((name) => !isOptional(name)),
        optional: names.filter(isOptional),
      };
      const { code } = await transformWithOxc(await readFile(SOURCE, "utf8"), "worker.ts");
      const source = `const MANIFEST = ${JSON.stringify(manifest)};\n${code.replace("export {};", "")}`;
      this.emitFile({ type: "asset", fileName: "sw.js", source });
    },
  };
}
