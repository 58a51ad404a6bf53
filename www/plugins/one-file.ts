// The whole lab as one HTML file, which opens from a disk.
import { exec } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { packSevenBits } from "../src/offline/seven-bits.js";
import { cpuFiles, sha256 } from "./files.js";
import { policyTag } from "./policy.js";

const NAME = "zero-shot-lab.html";
const MAX_BYTES = 6_000_000;

/** Folds a build of one script and one style sheet into its page, with the package's files. */
export function oneFile(): Plugin {
  return {
    name: "one-file",
    enforce: "post",
    generateBundle(_, bundle) {
      const text = (ending: string): string => {
        const found = Object.values(bundle).find(
          ({ fileName }) => fileName.endsWith(ending) && !fileName.includes("/gpu-"),
        );
        if (!found) throw new Error(`The build has no ${ending} file.`);
        return found.type === "chunk" ? found.code : Buffer.from(found.source).toString();
      };
      // Inside HTML, these sequences would end the script or be altered, so they are escaped.
      const script = text(".js")
        .replaceAll("\0", "\\x00")
        .replaceAll(/<(?=\/script|!--)/gi, "\\x3c")
        // Vite fills in these lists of files to preload only later, and here there are none.
        .replaceAll(/__VITE_PRELOAD__\w*/g, "void 0");
      const style = text(".css");
      const head = [
        policyTag({ scripts: `'${sha256(script)}'`, styles: `'${sha256(style)}'`, own: "" }),
        `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(text(".svg"))}" />`,
        `<style>${style}</style>`,
      ];
      // The module with the large readers can do all that the smaller one does.
      const files = cpuFiles().filter(([name]) => name !== "evaluate.wasm");
      const body = files.map(([name, bytes]) => {
        const packed = packSevenBits(gzipSync(bytes, { level: 9 }));
        return `<script type="application/gzip" id="${name}">${packed}</script>`;
      });
      const source = text(".html")
        .replaceAll(/<link [^>]*>|<script [^>]*><\/script>/g, "")
        .replace(
          "</body>",
          () => `${body.join("\n")}\n<script type="module">${script}</script></body>`,
        )
        .replace("</head>", () => `${head.join("\n")}</head>`);
      const bytes = Buffer.byteLength(source);
      if (bytes >= MAX_BYTES)
        throw new Error(`${NAME} has ${bytes} bytes, and must stay under ${MAX_BYTES}.`);

      for (const name of Object.keys(bundle)) Reflect.deleteProperty(bundle, name);
      this.emitFile({ type: "asset", fileName: NAME, source });
    },
  };
}

/** The development server builds that file when it is asked for. */
export function oneFileOnDemand(): Plugin {
  return {
    name: "one-file-on-demand",
    configureServer({ middlewares }) {
      middlewares.use(`/${NAME}`, async (_, response, fail) => {
        try {
          await promisify(exec)("npm run one-file", {
            env: { ...process.env, NODE_ENV: "production" },
          });
          response.setHeader("content-type", "text/html").end(await readFile(`../dist/${NAME}`));
        } catch (error) {
          fail(error);
        }
      });
    },
  };
}
