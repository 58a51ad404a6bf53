import { recall, remember } from "./storage.js";

/** Host names that no other device can use. */
const LOCAL = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1?\]|)$/;

/** The lab's public address, which shared links point to. */
export class Home {
  /** Whether the reader must give the address: the build set none, and this copy is a file or on localhost. */
  readonly isAsked: boolean;
  #chosen = $state(publicAddress(recall("home") ?? ""));
  readonly #own: string;

  constructor(published: string | undefined) {
    this.isAsked = !published && LOCAL.test(location.hostname);
    // A file's path would reveal its owner's folders.
    this.#own = published || (location.hostname ? location.href.replace(/[?#].*/, "") : "");
  }

  get address(): string {
    return (this.isAsked && this.#chosen) || this.#own;
  }

  /** Whether links to this address open on other devices. */
  get isPublic(): boolean {
    return !this.isAsked || Boolean(this.#chosen);
  }

  /** Blank text clears the address. Throws, and changes nothing, if `text` is not a web address. */
  choose(text: string): void {
    const address = publicAddress(text.trim());
    if (text.trim() && !address) {
      throw new Error("That is not the address of a website, such as https://example.org/lab/.");
    }
    remember("home", (this.#chosen = address));
  }
}

/** The address in full, or "" if it is invalid. A school's server with a one-word name needs its `http://`. */
function publicAddress(text: string): string {
  const hasScheme = text.includes("://");
  try {
    const { protocol, hostname, origin, pathname } = new URL(hasScheme ? text : `https://${text}`);
    // Chrome parses a host name with spaces, which it encodes as %20.
    const isHost = /^([\w-]+(\.[\w-]+)*|\[.*\])$/.test(hostname) && !LOCAL.test(hostname);
    const isWeb = /^https?:$/.test(protocol) && (hasScheme || hostname.includes("."));
    return isHost && isWeb ? origin + pathname : "";
  } catch {
    return "";
  }
}
