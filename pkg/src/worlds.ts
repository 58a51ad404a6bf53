import * as core from "./generated/core.js";
import { textOf } from "./text.js";

/** As many as the core keeps. */
const KEPT = 16;

/** The files of worlds that are too large for a link, which workers need beside the link. */
export class WorldFiles {
  #files = new Map<string, Uint8Array>();

  /** Gives the value of the setting `world` that stands for a file. */
  load(file: string | Uint8Array): string {
    const bytes = new TextEncoder().encode(textOf(file));
    const world = core.loadWorld(bytes);
    if (world.startsWith("file-")) {
      const others = [...this.#files].filter(([name]) => name !== world);
      this.#files = new Map([...others.slice(1 - KEPT), [world, bytes]]);
    }
    return world;
  }

  /** The file that a link needs, if any. */
  of(link: unknown): Uint8Array | undefined {
    return typeof link === "string"
      ? [...this.#files].find(([name]) => link.includes(name))?.[1]
      : undefined;
  }
}
