// Bundles the package. The worker goes inside it as one classic script, so that it starts from a
// blob under any bundler, and from a string in Node.
import { execSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { build } from "rolldown";

rmSync("dist", { recursive: true, force: true });

/** What stands for each worker's script in the source, and where that script starts. */
const WORKERS = {
  WORKER_SCRIPT: "src/worker/main.ts",
  EVALUATE_SCRIPT: "src/worker/evaluate.ts",
  EVALUATE_LARGE_SCRIPT: "src/worker/evaluate-large.ts",
  PHOTOS_SCRIPT: "src/worker/photos.ts",
};

const define = {};
for (const [name, input] of Object.entries(WORKERS)) {
  const { output } = await build({ input, write: false, output: { format: "iife", minify: true } });
  define[name] = JSON.stringify(output[0].code);
}

await build({
  input: [
    "src/browser.ts",
    "src/node.ts",
    "src/saved.ts",
    "src/lessons.ts",
    "src/emoji.ts",
    "src/embeddings.ts",
    "src/photos.ts",
  ],
  external: [/^node:/],
  transform: { define },
  output: { dir: "dist", format: "esm", chunkFileNames: "shared/[name].js" },
});

execSync("tsc", { stdio: "inherit" });
copyFileSync("../LICENSE", "LICENSE");
copyFileSync("../crate/emoji/data/NOTICE.md", "wasm/NOTICE.md");
