import { recall, remember } from "./storage.js";

/** Hosts that no one else can reach by that name. */
const LOCAL = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1?\]|)$/;

/** The address that shared links point to. */
export class Home {
  /** Whether the build set none and this copy is a file or on localhost, so that the reader must give one. */
  readonly isAsked: boolean;
  #chosen = $state(recall("home"));
  readonly #own: string;

  constructor(published: string | undefined) {
    this.isAsked = !published && LOCAL.test(location.hostname);
    // A file's path would tell of its owner's folders.
    this.#own = published || (location.hostname ? location.href.replace(/[?#].*/, "") : "");
  }

  get address(): string {
    return (this.isAsked && this.#chosen) || this.#own;
  }

  /** Whether links to it open on other devices. */
  get isPublic(): boolean {
    return !this.isAsked || Boolean(this.#chosen);
  }

  /** Throws, and changes nothing, if `text` is no public web address. */
  choose(text: string): void {
    const whole = text.includes("://") ? text.trim() : `https://${text.trim()}`;
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is only read
    const url = URL.canParse(whole) ? new URL(whole) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || LOCAL.test(url.hostname)) {
      throw new Error("That is no address of a public site, such as https://example.org/lab/.");
    }
    remember("home", (this.#chosen = url.origin + url.pathname));
  }
}
