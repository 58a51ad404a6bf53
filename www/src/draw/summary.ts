// Summarises a table in words, for a card that has no summary of its own.
import { counted, short } from "../words.js";
import type { DataTable } from "./download.js";

/** A table with more groups of rows than this gets one summary for all of them. */
const MAX_PARTS = 10;

/** Describes the range of each numeric column. Rows are grouped by the first column if it has few names. */
export function ranges(header: DataTable[number], rows: DataTable): string {
  const names = [...new Set(rows.map(([first]) => first))];
  const isNamed = names.length <= MAX_PARTS && names.every((name) => typeof name === "string");
  const parts: [string, DataTable][] = isNamed
    ? names.map((name) => [String(name), rows.filter(([first]) => first === name)])
    : [["In all", rows]];
  const sentence = ([name, own]: [string, DataTable]): string => {
    const columns = header.flatMap((title, column) => {
      const values = own.map((row) => row[column]).filter((value) => typeof value === "number");
      return values.length > 0 ? [`${title} ${span(values)}`] : [];
    });
    return `${name}: ${[...(own.length > 1 ? [counted(own.length, "row")] : []), ...columns].join(", ")}.`;
  };
  return parts.map(sentence).join(" ").replaceAll("_", " ");
}

function span(values: number[]): string {
  const low = values.reduce((least, value) => Math.min(least, value));
  const high = values.reduce((most, value) => Math.max(most, value));
  return low < high ? `from ${short(low)} to ${short(high)}` : short(low);
}
