// The files that the package loads at run time.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";

const FOLDER = new URL("../../pkg/wasm/", import.meta.url);

/** The name and bytes of each file, except for those of the WebGPU engine and the pretrained model. */
export function cpuFiles(): [string, Buffer][] {
  const names = readdirSync(FOLDER).filter((name) => !/^(gpu|photos)\./.test(name));
  return names.sort().map((name) => [name, readFileSync(new URL(name, FOLDER))]);
}

/** A hash in the form that security policies and integrity checks use. */
export function sha256(content: string | Uint8Array): string {
  return `sha256-${createHash("sha256").update(content).digest("base64")}`;
}
