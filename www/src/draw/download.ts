// Saves tables and worlds as files.
import type { Lab } from "zeroshot-lab";

export type DataTable = (string | number | null)[][];

export function save(name: string, blob: Blob): void {
  const url = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Saves a link's finite world as JSON. */
export function saveWorld(lab: Lab, link: string): void {
  save("world.json", new Blob([lab.saveWorld(link) ?? ""], { type: "application/json" }));
}

export function csv(table: DataTable | string): Blob {
  const text =
    typeof table === "string" ? table : table.map((row) => `${row.map(field).join()}\n`).join("");
  // Without this mark, a spreadsheet guesses another encoding for names beyond ASCII.
  return new Blob([/[^\0-\x7f]/.test(text) ? "\ufeff" : "", text], { type: "text/csv" });
}

/** A spreadsheet would run a name that starts like a formula, unless an apostrophe comes first. */
function field(value: DataTable[number][number]): string {
  // pandas reads a whole number of 20 digits as text.
  if (typeof value === "number" && Math.abs(value) >= 1e15) return value.toExponential();
  if (typeof value !== "string") return String(value ?? "");
  const text = /^\s*[=+\-@]/.test(value) && Number.isNaN(Number(value)) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A table with one more column, whose first row holds the link that made it, and its second any notes. */
export function withLink(table: DataTable, link: string, notes: string[] = []): DataTable {
  const column = ["link", link, notes.join(" ")];
  return table.map((row, position) => [...row, column[position] ?? ""]);
}
