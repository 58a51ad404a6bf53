import { spelled } from "../state/address.svelte.js";
import type { App } from "../state/app.js";

/** The whole link to the lesson's step that is open, if there is one. */
export function stepUrl({ address, home }: App): string | undefined {
  const { lesson, step } = address.asides;
  return lesson && `${home.address}#v=1${spelled({ lesson, step })}`;
}

/** The whole link to what is on the page. */
export function viewUrl({ address, home }: App): string {
  return home.address + address.link;
}
