// The browser's storage. It can be full or forbidden, and the lab then only forgets sooner.

/** `localStorage` outlasts the visit, and `sessionStorage` only a reload. */
type Place = "localStorage" | "sessionStorage";

export function recall(name: string, place: Place = "localStorage"): string | undefined {
  try {
    return window[place].getItem(`zeroshot-lab-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** What `read` makes of stored text; nothing if there is none, or if `read` throws. */
export function recallAs<T>(name: string, read: (text: string) => T, place?: Place): T | undefined {
  const text = recall(name, place);
  try {
    return text === undefined ? undefined : read(text);
  } catch {
    return undefined;
  }
}

/** Gives whether it was stored. */
export function remember(name: string, text: string, place: Place = "localStorage"): boolean {
  try {
    window[place].setItem(`zeroshot-lab-${name}`, text);
    return true;
  } catch {
    return false;
  }
}
