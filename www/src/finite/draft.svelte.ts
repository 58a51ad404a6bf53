import type { Lab } from "zeroshot-lab";
import type { Address } from "../state/address.svelte.js";
import { watch } from "../state/watch.svelte.js";
import { messageOf } from "../words.js";
import type { Table } from "./table.js";

const MAX_UNDOS = 200;

/** The world as it stands in the editor. The page follows it whenever it is valid. */
export class Draft {
  table: Table;
  /** Why it is not valid, while it is not. */
  error = $state<string>();
  /** Whether it has been edited since it was loaded or saved. */
  isEdited = $state(false);
  #earlier = $state.raw<Table[]>([]);
  /** The field that was typed in last. Its keystrokes are undone together. */
  #field: string | undefined;
  /** The value of `world` that the draft last gave. */
  #world: string;
  readonly #lab: Lab;
  readonly #address: Address;

  constructor(lab: Lab, address: Address) {
    [this.#lab, this.#address, this.#world] = [lab, address, address.reading.live.world];
    this.table = $state.raw(this.#read());
    watch(
      () => address.reading.live.world,
      () => {
        if (address.reading.live.world === this.#world || !address.isFinite) return;
        this.#remember(undefined);
        [this.table, this.#world] = [this.#read(), address.reading.live.world];
        [this.error, this.isEdited] = [undefined, false];
      },
    );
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
    [this.table, this.isEdited] = [table, true];
    try {
      this.#world = this.#lab.loadWorld(JSON.stringify(table));
      this.#address.slide({ world: this.#world });
      this.error = undefined;
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  #read(): Table {
    return JSON.parse(this.#lab.saveWorld(this.#address.reading.link) ?? "") as Table;
  }
}
