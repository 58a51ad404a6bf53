// Reads and writes the browser's storage. The lab goes on working if that is full or forbidden.

/** `localStorage` lasts between visits, and `sessionStorage` lasts as long as the tab. */
type Place = "localStorage" | "sessionStorage";

export function recall(name: string, place: Place = "localStorage"): string | undefined {
  try {
    return window[place].getItem(`zeroshot-lab-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Parses stored text with `read`. The result is undefined if there is no text, or if `read` throws. */
export function recallAs<T>(name: string, read: (text: string) => T, place?: Place): T | undefined {
  const text = recall(name, place);
  try {
    return text === undefined ? undefined : read(text);
  } catch {
    return undefined;
  }
}

/** Stores text, and returns whether the browser accepted it. */
export function remember(name: string, text: string, place: Place = "localStorage"): boolean {
  try {
    window[place].setItem(`zeroshot-lab-${name}`, text);
    return true;
  } catch {
    return false;
  }
}
