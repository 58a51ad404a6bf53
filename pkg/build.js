// Bundles the package. The worker goes inside it as one classic script, so that it starts from a
// blob under any bundler, and from a string in Node.
import { execSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { build } from "rolldown";

rmSync("dist", { recursive: true, force: true });

const worker = await build({
  input: "src/worker/main.ts",
  write: false,
  output: { format: "iife", minify: true },
});

await build({
  input: ["src/browser.ts", "src/node.ts"],
  external: [/^node:/],
  transform: { define: { WORKER_SCRIPT: JSON.stringify(worker.output[0].code) } },
  output: { dir: "dist", format: "esm", chunkFileNames: "lab.js" },
});

execSync("tsc", { stdio: "inherit" });
copyFileSync("../LICENSE", "LICENSE");
