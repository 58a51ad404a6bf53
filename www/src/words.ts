// Formats numbers and names for the page.
import type { Estimate, Reading, Settings } from "zeroshot-lab";

/** The Gaussian world's classes are only clouds; names make them easier to talk about. */
export const CLASSES = [
  "cat",
  "dog",
  "owl",
  "fox",
  "frog",
  "bee",
  "crab",
  "swan",
  "mole",
  "newt",
] as const;

/** The built-in worlds, by the value of the setting `world`. */
export const WORLDS: Record<string, string> = {
  scenes: "Scenes",
  gaussian: "Gaussian",
  pets: "Pets",
  fabrics: "Fabrics",
  cranes: "Cranes",
  mushrooms: "Mushrooms",
  circle: "Circle",
};

/** What a download says if its values were still changing. */
export const UNFINISHED = "Unfinished: this was saved while it was still being computed.";

/** A number with so many decimals. One that rounds to zero has no minus sign. */
export function fixed(value: number, digits: number): string {
  if (!Number.isFinite(value)) return short(value);
  return value.toFixed(digits).replace(/^-(?=[0.]*$)/, "");
}

/** A slope, with two decimals and a true minus sign. */
export function signed(slope: number): string {
  return fixed(slope, 2).replace("-", "−");
}

export function percent(share: number, digits = 0): string {
  return Number.isFinite(share) ? `${fixed(100 * share, digits)}%` : short(share);
}

/** At most three significant digits, as in 0.0204 or 14.1. */
export function short(value: number): string {
  if (!Number.isFinite(value))
    return String(value).replace("Infinity", "∞").replace("NaN", "unknown");
  const rounded = Number(value.toPrecision(3));
  return Math.abs(rounded) < 1e7 ? String(rounded) : rounded.toExponential();
}

/** A population value, with its error if it has one, or the reason that it is withheld. */
export function estimate(found: Estimate | undefined): string {
  if (!found) return "…";
  if (found.withheld) return `not given, as ${found.withheld}`;
  const error = found.standard_error ? ` ± ${Number(found.standard_error.toPrecision(1))}` : "";
  return short(found.value) + error;
}

/** The same in a few characters, for a table or a bar. The reason must then be given nearby. */
export function briefEstimate(found: Estimate | undefined): string {
  return found?.withheld ? "not given" : estimate(found);
}

/** Whether a value is zero or positive, beyond its noise. Undefined if that cannot be told. */
export function signOf({ value, standard_error }: Estimate): "zero" | "positive" | undefined {
  if (value === 0 && !standard_error) return "zero";
  return value > 2 * (standard_error ?? 0) ? "positive" : undefined;
}

/** Whether one value is smaller than another by more than their noise. */
export function isBelow(a: Estimate, b: Estimate): boolean {
  return b.value - a.value > 2 * ((a.standard_error ?? 0) + (b.standard_error ?? 0));
}

/** Shortens a text to at most `letters` characters, ending with an ellipsis if it was cut. */
export function clipped(text: string, letters: number): string {
  const all = [...text];
  return all.length <= letters ? text : `${all.slice(0, Math.max(1, letters - 1)).join("")}…`;
}

/** A short name for a value of the setting `world`, which may hold a whole table. */
export function worldName(world: string): string {
  return Object.hasOwn(WORLDS, world) ? world : "your-own";
}

/** Lists the settings that differ from the paper's and have an effect, with their swept or live values. */
export function departures(
  { departures, unread, texts, live }: Reading,
  isLive: boolean,
): string[] {
  const names = departures.map(([name]) => name).filter((name) => !unread.includes(name));
  return names.map((name) => {
    const value = isLive ? live[name as keyof Settings] : texts[name];
    return `${name}=${name === "world" ? worldName(live.world) : value}`;
  });
}

/** Typed text as a setting's value. A link gives `~` and `_` meanings of its own, so they are escaped. */
export function spelled(text: string): string {
  return text.replaceAll("~", "~7e").replaceAll("_", "~5f");
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${seconds < 9.95 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
