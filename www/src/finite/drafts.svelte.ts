import type { Lab } from "zeroshot-lab";
import { saveWorld } from "../draw/download.js";
import type { Address } from "../state/address.svelte.js";
import { recallAs, remember } from "../state/storage.js";
import { WORLDS, messageOf } from "../words.js";
import { type Edit, type WorldTable, edited, inEditorTerms } from "./table.js";

const STORAGE_NAME = "world-drafts";

/** What a reload needs of a draft. */
interface Stored {
  world: string;
  /** The table before the edits. By default it is that of `world`. */
  original?: WorldTable;
  edits: Edit[];
}

/** A finite world and the edits to it. The page follows the edited table whenever it is valid. */
export class WorldDraft {
  /** The value of the setting `world` for the last valid table. */
  world: string;
  #edits: Edit[];
  readonly #original: WorldTable;
  /** The edits as they were before `dropInvalidEdits`, for Undo. */
  #beforeDropping = $state.raw<Edit[]>();
  /** The value of `world` that was last saved as a file. */
  #saved: string | undefined;
  readonly #lab: Lab;
  readonly #onchange: () => void;

  /** The table with all edits applied, valid or not. */
  table: WorldTable;
  /** The core's message about the table, while it is invalid. */
  problem = $state<string>();

  constructor(lab: Lab, { world, original, edits }: Stored, onchange: () => void) {
    [this.#lab, this.#onchange] = [lab, onchange];
    this.#original = original ?? JSON.parse(lab.saveWorld(`world=${world}`) ?? "");
    this.world = $state(world);
    this.#edits = $state.raw(edits);
    this.table = $state.raw(this.#apply(edits));
    if (edits.length > 0) this.problem = this.#check(edits).problem;
  }

  get error(): string | undefined {
    return this.problem && inEditorTerms(this.problem);
  }

  get canUndo(): boolean {
    return this.#edits.length > 0 || this.#beforeDropping !== undefined;
  }

  get needsFile(): boolean {
    return this.world.startsWith("file-");
  }

  /** Whether it has edits that neither a link nor a saved file holds. */
  get isAtRisk(): boolean {
    const isUnsaved = this.needsFile && this.#saved !== this.world;
    return this.#edits.length > 0 && (this.problem !== undefined || isUnsaved);
  }

  /** Keystrokes in one field make one edit. */
  edit(edit: Edit, address: Address): void {
    const last = this.#edits.at(-1);
    const isSameField =
      last?.kind === "set" && edit.kind === "set" && last.path.join() === edit.path.join();
    this.#set([...(isSameField ? this.#edits.slice(0, -1) : this.#edits), edit], address);
  }

  undo(address: Address): void {
    this.#set(this.#beforeDropping ?? this.#edits.slice(0, -1), address);
  }

  /** Undoes the edits that made the table invalid, and keeps those that were made after them. */
  dropInvalidEdits(address: Address): void {
    const all = this.#edits;
    let kept = this.#lastValidEdits();
    for (const edit of all.slice(kept.length)) {
      if (this.#check([...kept, edit]).world) kept = [...kept, edit];
      // Without this row or column, the later edits would land in the wrong cells.
      else if (edit.kind !== "set") break;
    }
    this.#set(kept, address);
    this.#beforeDropping = all;
  }

  /** Returns its `world`, after loading it again if it is large: the lab keeps only a few of those. */
  load(): string {
    if (!this.needsFile) return this.world;
    return (this.world = this.#check(this.#lastValidEdits()).world ?? this.world);
  }

  save(): void {
    saveWorld(this.#lab, `world=${this.world}`);
    this.#saved = this.world;
  }

  /** A large world with no edits is not stored, because the reader has its file. */
  toStored(): Stored | undefined {
    if (this.#edits.length === 0 && this.needsFile) return undefined;
    return { world: this.world, original: this.#original, edits: this.#edits };
  }

  #set(edits: Edit[], address: Address): void {
    const { world = this.world, problem } = this.#check(edits);
    [this.#edits, this.#beforeDropping] = [edits, undefined];
    [this.table, this.world, this.problem] = [this.#apply(edits), world, problem];
    if (!problem) address.slide({ world });
    this.#onchange();
  }

  #lastValidEdits(): Edit[] {
    let edits = this.#edits;
    while (edits.length > 0 && !this.#check(edits).world) edits = edits.slice(0, -1);
    return edits;
  }

  #check(edits: Edit[]): { world?: string; problem?: string } {
    try {
      return { world: this.#lab.loadWorld(JSON.stringify(this.#apply(edits))) };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  #apply(edits: Edit[]): WorldTable {
    return edits.reduce(edited, this.#original);
  }
}

/** The worlds that have been loaded or edited in this tab. They outlast a reload. */
class WorldDrafts {
  /** Oldest first. */
  #drafts: WorldDraft[];
  /** The draft that was edited last. Two drafts may come to the same world, and this one then wins. */
  #latest = $state.raw<WorldDraft>();
  /** The last world that came in a link. It is offered until another takes its place. */
  #visited = $state.raw<WorldDraft>();
  readonly #lab: Lab;

  constructor(lab: Lab) {
    this.#lab = lab;
    const parse = (text: string): WorldDraft[] =>
      (JSON.parse(text) as Stored[]).map((stored) => this.#draft(stored));
    this.#drafts = $state.raw(recallAs(STORAGE_NAME, parse, "sessionStorage") ?? []);
    addEventListener("beforeunload", (event) => {
      if (this.#drafts.some((draft) => draft.isAtRisk)) event.preventDefault();
    });
  }

  /** The reader's own worlds, as values of the setting `world`. */
  get own(): string[] {
    const worlds = [...this.#drafts, this.#visited].flatMap((draft) => draft?.world ?? []);
    return worlds.filter(
      (world, i) => !Object.hasOwn(WORLDS, world) && worlds.indexOf(world) === i,
    );
  }

  of(world: string): WorldDraft | undefined {
    return [this.#latest, ...this.#drafts, this.#visited].find((draft) => draft?.world === world);
  }

  /** A draft with no edits, which is not kept until `keep` is called. */
  blank(world: string): WorldDraft {
    return this.#draft({ world, edits: [] });
  }

  keep(draft: WorldDraft): WorldDraft {
    if (!this.#drafts.includes(draft)) {
      this.#drafts = [...this.#drafts, draft];
      this.#store();
    }
    if (this.#visited === draft) this.#visited = undefined;
    return (this.#latest = draft);
  }

  visit(world: string): void {
    if (!Object.hasOwn(WORLDS, world) && !this.of(world)) this.#visited = this.blank(world);
  }

  #draft(stored: Stored): WorldDraft {
    return new WorldDraft(this.#lab, stored, () => this.#store());
  }

  #store(): void {
    const stored = this.#drafts.flatMap((draft) => draft.toStored() ?? []);
    remember(STORAGE_NAME, JSON.stringify(stored), "sessionStorage");
  }
}

let drafts: WorldDrafts | undefined;

/** The page's drafts. They are read from storage when they are first needed. */
export function worldDrafts(lab: Lab): WorldDrafts {
  return (drafts ??= new WorldDrafts(lab));
}
