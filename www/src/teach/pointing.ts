import { on } from "svelte/events";

/** A screen's parts take about this long to find their size. */
const SETTLING_MS = 2500;

/** Rings an element, and keeps it in view until the page settles or the reader moves. Gives the way to stop. */
export function pointAt(element: HTMLElement): () => void {
  element.toggleAttribute("data-pointed", true);
  const sizes = new ResizeObserver(() => element.scrollIntoView({ block: "nearest" }));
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
