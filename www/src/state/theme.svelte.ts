import { MediaQuery } from "svelte/reactivity";
import { DARK, LIGHT, type Palette } from "../draw/palette.js";
import { recall, remember } from "./storage.js";

/** Light or dark: the system's, until the reader chooses. It is no part of a link. */
export class Theme {
  #system = new MediaQuery("prefers-color-scheme: dark");
  #chosen = $state(recall("theme"));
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
    remember("theme", (this.#chosen = this.isDark ? "light" : "dark"));
  }
}
