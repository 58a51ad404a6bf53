import { on } from "svelte/events";

/**
 * Makes a double click act once, anywhere on the page. Its second click would otherwise confirm,
 * undo or repeat the first, or land on whatever has moved under the pointer. Buttons that are meant
 * to be clicked in quick succession are marked `data-repeats`. Returns a function that stops this.
 */
export function ignoreDoubleClicks(): () => void {
  let clicked: Element | null = null;

  function onClick(event: MouseEvent): void {
    const repeating = (event.target as Element).closest("[data-repeats]");
    if (event.detail <= 1) clicked = repeating;
    else if (!repeating || repeating !== clicked) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  return on(window, "click", onClick, { capture: true });
}
