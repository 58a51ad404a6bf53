import type { Lab } from "zeroshot-lab";
import { saveWorld } from "../draw/download.js";
import type { Address } from "../state/address.svelte.js";
import { watch } from "../state/watch.svelte.js";
import { messageOf } from "../words.js";
import type { Table } from "./table.js";

const MAX_UNDOS = 200;

let kept: Draft | undefined;

/** The world as it stands in the editor. The page follows it whenever it is valid. */
export class Draft {
  table: Table;
  /** Why it is not valid, while it is not. */
  error = $state<string>();
  /** An edited world that only this page holds, as it is too large for the address. */
  #unsaved: string | undefined;
  #earlier = $state.raw<Table[]>([]);
  /** The field that was typed in last. Its keystrokes are undone together. */
  #field: string | undefined;
  /** The value of `world` that the draft last gave. */
  #world: string;
  readonly #lab: Lab;
  readonly #address: Address;

  private constructor(lab: Lab, address: Address) {
    [this.#lab, this.#address, this.#world] = [lab, address, address.reading.live.world];
    this.table = $state.raw(this.#read());
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
  }

  /** The page's one draft, which outlasts the editor. It follows the address while the caller is shown. */
  static open(lab: Lab, address: Address): Draft {
    const draft = (kept ??= new Draft(lab, address));
    watch(
      () => address.reading.live.world,
      () => {
        if (address.reading.live.world === draft.#world || !address.isFinite) return;
        draft.#remember(undefined);
        [draft.table, draft.#world, draft.error] = [
          draft.#read(),
          address.reading.live.world,
          undefined,
        ];
      },
    );
    return draft;
  }

  save(): void {
    saveWorld(this.#lab, this.#address.reading.link);
    if (this.#unsaved === this.#world) this.#unsaved = undefined;
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  change(table: Table, field?: string): void {
    this.#remember(field);
    this.#apply(table);
  }

  undo(): void {
    const last = this.#earlier.at(-1);
    [this.#earlier, this.#field] = [this.#earlier.slice(0, -1), undefined];
    if (last) this.#apply(last);
  }

  #remember(field: string | undefined): void {
    if (field === undefined || field !== this.#field)
      this.#earlier = [...this.#earlier.slice(1 - MAX_UNDOS), this.table];
    this.#field = field;
  }

  #apply(table: Table): void {
    this.table = table;
    try {
      this.#world = this.#lab.loadWorld(JSON.stringify(table));
      this.#address.slide({ world: this.#world });
      [this.error, this.#unsaved] = [undefined, this.#address.needsFile ? this.#world : undefined];
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  #read(): Table {
    return JSON.parse(this.#lab.saveWorld(this.#address.reading.link) ?? "") as Table;
  }
}
