// Experiments as files, with their results. Every later release opens what `saveExperiment` writes.
import * as core from "./generated/core.js";
import type { Estimate, Row, Verdict } from "./generated/types.js";
import type { Lab } from "./lab.js";
import { readStored } from "./stored.js";
import { Tracker } from "./sweep/tracker.js";
import type { Result } from "./sweep/types.js";

const EXPERIMENT = "zeroshot-lab-experiment";

/** JSON has no NaN or infinity, so a file holds them as strings. */
const SPELLED: unknown[] = ["NaN", "Infinity", "-Infinity"];

/** A finished sweep as JSON: its link, its rows, and its world if the link cannot hold that. */
export function saveExperiment(lab: Lab, { link, rows }: Result): string {
  const spelled = (_: string, value: unknown): unknown =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  const world = lab.read(link).live.world.startsWith("file-") ? lab.saveWorld(link) : undefined;
  const head = JSON.stringify({ format: EXPERIMENT, version: 1, link, world }, null, 2);
  const lines = rows.map((row) => `    ${JSON.stringify(row, spelled)}`).join(",\n");
  return `${head.slice(0, -2)},\n  "rows": [\n${lines}\n  ]\n}\n`;
}

/**
 * The result that a saved file holds, with nothing computed again. Its `verdict` says whether the rows
 * are those that its link records. Throws an `Error` that names the cause if it cannot be read.
 */
export function openExperiment(lab: Lab, file: string | Uint8Array): Result {
  const { link, world, rows } = readStored(file, EXPERIMENT, "a saved experiment");
  if (typeof link !== "string") throw new Error('It has no "link".');
  if (!Array.isArray(rows)) throw new Error('It has no list of "rows".');
  if (typeof world === "string") lab.loadWorld(world);

  const table = new core.Table(link);
  try {
    const tracker = new Tracker(table);
    const count = tracker.jobs.reduce((sum, job) => sum + job.rows.length, 0);
    if (rows.length !== count) {
      throw new Error(`It has ${rows.length} rows, but its link's sweep has ${count}.`);
    }
    const { fingerprint, live } = lab.read(link);
    const name = live.engine === "webgpu" ? "webgpu" : "cpu";
    for (const job of tracker.jobs) {
      tracker.finish(
        job,
        job.rows.map((row) => estimateOf(rows[row], row)),
        name,
      );
    }
    const found = table.rows();
    const stray = found.findIndex((row, position) => cellOf(row) !== cellOf(rows[position]));
    if (stray >= 0) {
      throw new Error(
        `rows[${stray}] should have the series, at and seed ${cellOf(found[stray])}.`,
      );
    }
    const reason = "These results were read from a file, and not computed here.";
    tracker.switchTo({ name, reason, fellBack: false });
    const [then, now] = [lab.read(link), lab.read(table.link("cpu"))];
    const isOlder = revisionOf(then.link) < revisionOf(now.link);
    const verdict = fingerprint ? verdictOf(now.fingerprint === fingerprint, isOlder) : null;
    const progress = { ...tracker.progress(), seconds: 0, secondsLeft: 0 };
    return {
      ...progress,
      link: then.link,
      rows: found,
      csv: table.csv(),
      verdict,
      reused: 0,
    };
  } finally {
    table.free();
  }
}

function estimateOf(row: Partial<Record<keyof Row, unknown>> | null, position: number): Estimate {
  const number = (name: keyof Estimate): number => {
    const found = row?.[name];
    if (typeof found === "number" || SPELLED.includes(found)) return Number(found);
    throw new Error(`rows[${position}].${name} is not a number.`);
  };
  const standard_error = row?.standard_error == null ? null : number("standard_error");
  const reason = typeof row?.withheld === "string" ? { withheld: row.withheld } : {};
  return { value: number("value"), standard_error, ...reason };
}

function cellOf(row: Row | undefined): string {
  return JSON.stringify([row?.series, row?.at, row?.seed]);
}

function revisionOf(link: string): number {
  return Number(new URLSearchParams(link).get("numerics"));
}

function verdictOf(same: boolean, isOlder: boolean): Verdict {
  const message = same
    ? "The file's rows match the fingerprint in its link."
    : "The file's rows do not match the fingerprint in its link: one of them was changed after it was saved.";
  const age =
    " An earlier release computed them, and some kinds of result have been corrected since. To see whether these were, open the link in a new tab.";
  return { same, message: isOlder ? message + age : message };
}
