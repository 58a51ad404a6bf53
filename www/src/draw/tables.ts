// The live panels' numbers, as tables. `along` and `across` are the coordinates of a `Point`.
import type { Dot, Field } from "zeroshot-lab";
import type { DataTable } from "../draw/download.js";

export function planeTable(...layers: DataTable[]): DataTable {
  return [["layer", "along", "across", "value"], ...layers.flat()];
}

export function dotRows(layer: string, dots: Dot[] = []): DataTable {
  return dots.map(({ at, label }) => [layer, at.along, at.across, label]);
}

export function fieldRows(
  layer: string,
  field: Field | null | undefined,
  extent: number,
): DataTable {
  if (!field) return [];
  const { size, values } = field;
  const at = (node: number): number => extent * ((2 * node) / (size - 1) - 1);
  return values.map((value, node) => [layer, at(node % size), at(Math.floor(node / size)), value]);
}

export function barTable(bars: { name: string; value: number | undefined }[]): DataTable {
  return [["result", "value"], ...bars.map(({ name, value }) => [name, value ?? null])];
}
