import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { sha256 } from "./files.js";

const BROWSER_CHECK = readFileSync(new URL("../src/browser-check.js", import.meta.url), "utf8")
  // Comments and indentation only add to the first download. HTML would turn CRLF into LF.
  .replaceAll(/^\s*(\/\/.*\s*)*|\r/gm, "");

/** Puts the check of the browser inside the page, so that it runs even where modules cannot. */
export function browserCheck(): Plugin {
  return {
    name: "browser-check",
    transformIndexHtml: (html) =>
      html.replace("</main>", () => `</main><script>${BROWSER_CHECK}</script>`),
  };
}

/** The Hugging Face hub, and the file servers to which it redirects. Their names vary by region. */
const HUB = "https://huggingface.co https://*.huggingface.co https://*.hf.co";

/**
 * The content security policy, as a tag: static hosts send no headers. It allows nothing from another
 * host, except that the site may fetch a pretrained model's files.
 */
export function policyTag({
  scripts,
  styles,
  own,
}: Record<"scripts" | "styles" | "own", string>): string {
  const rules = [
    "default-src 'none'",
    `script-src ${scripts} '${sha256(BROWSER_CHECK)}' 'wasm-unsafe-eval'`,
    `style-src ${styles}`,
    `worker-src ${own} blob:`,
    `connect-src ${own ? `${own} ${HUB}` : "'none'"}`,
    `img-src ${own} data: blob:`,
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}" />`;
}

/** The site's policy. The development server needs inline styles, and goes without. */
export function policy(): Plugin {
  const tag = policyTag({ scripts: "'self'", styles: "'self'", own: "'self'" });
  return {
    name: "policy",
    apply: "build",
    transformIndexHtml: (html) => html.replace("<title>", `${tag}\n    <title>`),
  };
}
