import { createContext } from "svelte";
import type { Lab } from "zeroshot-lab";
import { Address } from "./address.svelte.js";
import { Sweep } from "./sweep.svelte.js";
import { Theme } from "./theme.svelte.js";

/** What every screen shares. */
export interface App {
  lab: Lab;
  address: Address;
  sweep: Sweep;
  theme: Theme;
}

const [getApp, setApp] = createContext<App>();

export { getApp };

export function startApp(lab: Lab): App {
  const address = new Address(lab);
  return setApp({ lab, address, sweep: new Sweep(lab, address), theme: new Theme() });
}
