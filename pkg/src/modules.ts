import type { Platform } from "./options.js";
import { messageOf } from "./protocol.js";

/** A module that is loaded when it is first needed. After a failure, the next use tries again. */
export function onDemand(
  { loadFile }: Platform,
  file: string,
  name: string,
): () => Promise<WebAssembly.Module> {
  let compiled: Promise<WebAssembly.Module> | undefined;
  return () =>
    (compiled ??= loadFile(file)
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((cause: unknown) => {
        compiled = undefined;
        throw new Error(`${name} could not be loaded (${messageOf(cause)}).`, { cause });
      }));
}
