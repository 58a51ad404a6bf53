// How the page spells numbers and names.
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

export function percent(share: number, digits = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

/** At most three significant digits, as in 0.0204 or 14.1. */
export function short(value: number): string {
  if (!Number.isFinite(value)) return value === Infinity ? "∞" : String(value);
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

/** At most so many letters of a text. */
export function clipped(text: string, letters: number): string {
  const all = [...text];
  return all.length <= letters ? text : `${all.slice(0, Math.max(1, letters - 1)).join("")}…`;
}

/** A value of the setting `world`, which may be a whole table. */
export function worldName(world: string): string {
  return /^[a-z]+$/.test(world) ? world : "your-own";
}

/** The settings that leave the paper's and have an effect, as they are swept or as they are live. */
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
