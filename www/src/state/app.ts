import { createContext } from "svelte";
import type { Lab } from "zeroshot-lab";
import { Address } from "./address.svelte.js";
import { Home } from "./home.svelte.js";
import { Panels } from "./panels.js";
import { Sweep } from "./sweep.svelte.js";
import { Theme } from "./theme.svelte.js";

/** What every screen shares. */
export interface App {
  lab: Lab;
  address: Address;
  home: Home;
  panels: Panels;
  sweep: Sweep;
  theme: Theme;
}

const [getApp, setApp] = createContext<App>();

export { getApp };

export function startApp(lab: Lab): App {
  const address: Address = new Address(lab, () => sweep.link);
  const [home, sweep] = [new Home(lab.publicAddress), new Sweep(lab, address)];
  return setApp({ lab, address, home, panels: new Panels(), sweep, theme: new Theme() });
}
