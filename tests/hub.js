// A stand-in for the Hugging Face hub, which serves tiny models with random weights.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const modelFolder = (name) =>
  fileURLToPath(new URL(`../crate/pretrained/tests/models/${name}/`, import.meta.url));

/** The response to a request. The models are `tiny/siglip`, `tiny/clip` and the unsupported `tiny/bert`. */
export function hubResponse(path, range) {
  const [, name, file] =
    /^\/tiny\/(siglip|clip|bert)\/resolve\/(?:main|c0ffee)\/([\w.-]+)$/.exec(path) ?? [];
  const headers = {
    "access-control-allow-origin": "*",
    "access-control-expose-headers": "x-repo-commit",
    "x-repo-commit": "c0ffee",
  };
  if (!name) return { status: 401, headers, body: "" };
  if (name === "bert") return { status: 200, headers, body: '{"model_type": "bert"}' };
  if (!existsSync(modelFolder(name) + file)) return { status: 404, headers, body: "" };
  const body = readFileSync(modelFolder(name) + file);
  if (!range) return { status: 200, headers, body };
  const [start, last] = range.match(/\d+/g).map(Number);
  return { status: 206, headers, body: body.subarray(start, last + 1) };
}

/** Whether a request is for weights, which lie past the header of their file. */
export const isForWeights = (range) => range !== undefined && !range.startsWith("bytes=0-");
