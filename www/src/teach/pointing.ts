import { on } from "svelte/events";

/** A screen's parts take about this long to find their size. */
const SETTLING_MS = 2500;

/**
 * Outlines an element, unfolds what hides it, and keeps it in view until the page settles or the
 * reader moves. Returns a function that stops this.
 */
export function pointAt(element: HTMLElement): () => void {
  element.toggleAttribute("data-pointed", true);
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(element);
  const sizes = new ResizeObserver(() => {
    // Of an element that is too tall to fit under the lesson's card, the top matters most.
    const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    const fits = element.getBoundingClientRect().height < innerHeight - covered - 16;
    element.scrollIntoView({ block: fits ? "nearest" : "start" });
  });
  sizes.observe(document.body);
  const leave = (): void => sizes.disconnect();
  const timer = setTimeout(leave, SETTLING_MS);
  const stops = ["wheel", "pointerdown", "keydown"].map((name) =>
    on(window, name, leave, { passive: true }),
  );
  return () => {
    element.removeAttribute("data-pointed");
    clearTimeout(timer);
    for (const stop of [leave, ...stops]) stop();
  };
}
