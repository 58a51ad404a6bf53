import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { cpuFiles, sha256 } from "./plugins/files.js";
import { font, printFont } from "./plugins/font.js";
import { formulas } from "./plugins/formulas.js";
import { offline } from "./plugins/offline.js";
import { oneFile, oneFileOnDemand } from "./plugins/one-file.js";
import { browserCheck, policy } from "./plugins/policy.js";

export default defineConfig(({ mode }) => {
  const isOneFile = mode === "one-file";
  return {
    // Relative addresses let the site live under any path.
    base: "./",
    // A missing file must be a 404 and not the page, or an unbuilt module would look damaged.
    appType: "mpa",
    define: {
      RELEASE: JSON.stringify(sha256(Buffer.concat(cpuFiles().map(([, bytes]) => bytes)))),
    },
    plugins: [
      svelte(),
      formulas(),
      font(),
      printFont(),
      browserCheck(),
      isOneFile ? oneFile() : [policy(), offline(), oneFileOnDemand()],
    ],
    build: {
      // The oldest browsers that docs/hosting.md states.
      target: ["chrome117", "edge117", "firefox126", "safari16.4", "ios16.4"],
      outDir: "../dist",
      emptyOutDir: !isOneFile,
      assetsInlineLimit: 0,
      modulePreload: !isOneFile,
      chunkSizeWarningLimit: isOneFile ? Infinity : 600,
      rolldownOptions: {
        // jsPDF loads these only to convert HTML or to rasterise, which the lab never asks for.
        external: ["canvg", "dompurify", "html2canvas"],
        checks: { bundlerTimings: false },
        // The first screen compresses better as one file than as many.
        output: {
          codeSplitting: !isOneFile && { groups: [{ name: "first", tags: ["$initial"] }] },
        },
      },
    },
  };
});
