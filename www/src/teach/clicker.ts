import { on } from "svelte/events";

const TURNS: Record<string, 1 | -1> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** Calls `turn` on the keys that presentation clickers send. Returns a function that stops listening. */
export function onClicker(turn: (by: 1 | -1) => void): () => void {
  // A slider that was reached with Tab keeps the arrow keys. One that was only dragged does not.
  let isTabbed = false;

  function press(event: KeyboardEvent): void {
    isTabbed ||= event.key === "Tab";
    const by = TURNS[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isIn = (selector: string): boolean => Boolean(document.activeElement?.closest(selector));
    const keepsArrows =
      isIn("textarea, select, [type=text]") || (isTabbed && isIn("input, [role=slider]"));
    if (isIn("dialog") || (keepsArrows && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    event.stopPropagation();
    turn(by);
  }

  const stops = [
    on(window, "keydown", press, { capture: true }),
    on(window, "pointerdown", () => (isTabbed = false), { capture: true }),
  ];
  return () => stops.forEach((stop) => stop());
}
