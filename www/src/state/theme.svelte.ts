import { MediaQuery } from "svelte/reactivity";
import { DARK, LIGHT, type Palette } from "../draw/palette.js";

const KEY = "zeroshot-lab-theme";

/** Light or dark: the system's, until the reader chooses. It is no part of a link. */
export class Theme {
  #system = new MediaQuery("prefers-color-scheme: dark");
  #chosen = $state(withStorage((storage) => storage.getItem(KEY)));
  readonly isDark: boolean = $derived(
    this.#chosen ? this.#chosen === "dark" : this.#system.current,
  );
  readonly palette: Palette = $derived(this.isDark ? DARK : LIGHT);

  constructor() {
    $effect.pre(() => {
      const { style } = document.documentElement;
      style.colorScheme = this.isDark ? "dark" : "light";
      for (const [name, colour] of Object.entries(this.palette)) {
        style.setProperty(`--${name}`, colour);
      }
    });
  }

  toggle(): void {
    const chosen = (this.#chosen = this.isDark ? "light" : "dark");
    withStorage((storage) => storage.setItem(KEY, chosen));
  }
}

/** Storage can be full or forbidden, and the choice then lasts only for this visit. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
