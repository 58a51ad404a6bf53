import { linkSuffix } from "../state/address.svelte.js";
import type { App } from "../state/app.js";

/** The whole link to the lesson's step that is open, if there is one. */
export function stepUrl({ address, home }: App): string | undefined {
  const { lesson, step } = address.pageOptions;
  return lesson && `${home.address}#v=1${linkSuffix({ lesson, step })}`;
}

/** The whole link to what is on the page. */
export function viewUrl({ home, sweep }: App): string {
  return home.address + sweep.link;
}

/** The most bytes that a QR code can hold. */
const MAX_QR_BYTES = 2953;

/** Why a link would not work alone on another device, if it would not. */
export function missingFiles({ lab, sweep }: App, url = sweep.link): string | undefined {
  const { world, screen, images } = lab.read(url).live;
  if (url.includes("&lesson=file-")) return "the lesson is too long for a link, and needs its file";
  if (world.startsWith("file-")) return "the world is too large for a link, and needs its file";
  if (screen === "real" && images === "files") return "the page needs your own files";
  return undefined;
}

/** Why no QR code can open a link on another device, if none can. */
export function qrObstacle(app: App, url: string): string | undefined {
  const isTooLong = new TextEncoder().encode(url).length > MAX_QR_BYTES;
  const length = `the link has ${url.length} characters, and a code holds at most ${MAX_QR_BYTES}`;
  return missingFiles(app, url) ?? (isTooLong ? length : undefined);
}
