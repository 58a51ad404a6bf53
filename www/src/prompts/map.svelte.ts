import type { Changes, Lab, MapAxis, Settings } from "zeroshot-lab";
import { RANGES, isWritten, placement } from "./placement.js";
import { messageOf } from "../words.js";
import type { Address } from "../state/address.svelte.js";
import { atRest } from "../state/answer.svelte.js";
import { watch } from "../state/watch.svelte.js";

/** A map that costs more than this many Figure 2s starts only when the reader asks for it. */
const MAX_UNASKED_WORK = 6;

/** √mse on a square grid, with a row for each value of `axis` and θ along it. */
export interface Grid {
  axis: MapAxis;
  size: number;
  values: number[];
}

/** Computes the error over θ and one setting of the prompts, as an ordinary sweep. */
export class ErrorMap {
  grid = $state.raw<Grid>();
  status = $state<"waiting" | "running" | "done">("running");
  /** How much of the running sweep is done. */
  share = $state(0);
  error = $state<string>();
  #start: (() => void) | undefined;

  constructor(lab: Lab, address: Address) {
    const sweep = $derived(sweepOf(lab, address));
    watch(
      () => `${JSON.stringify(sweep.changes)} ${address.isDamaged}`,
      (stale) => {
        const { changes, axis, size } = sweep;
        const run = async (isAsked: boolean): Promise<void> => {
          [this.status, this.share, this.error] = ["running", 0, undefined];
          try {
            await atRest(stale);
            const { link } = lab.edit("series=root_mse&engine=cpu", changes);
            if (!isAsked && (address.isDamaged || workOf(lab, link) > MAX_UNASKED_WORK)) {
              [this.grid, this.status] = [undefined, "waiting"];
              return;
            }
            const { curves } = await lab.run(link, {
              signal: stale,
              onProgress: ({ share }) => (this.share = share),
            });
            const values = curves.flatMap((curve) => curve.points.map((point) => point.mean));
            [this.grid, this.status] = [{ axis, size, values }, "done"];
          } catch (error) {
            if (!stale.aborted)
              [this.grid, this.status, this.error] = [undefined, "done", messageOf(error)];
          }
        };
        this.#start = () => run(true);
        void run(false);
      },
    );
  }

  start(): void {
    this.#start?.();
  }
}

function sweepOf(
  lab: Lab,
  { reading }: Address,
): { changes: Changes; axis: MapAxis; size: number } {
  const { live } = reading;
  const [axis, size] = [live.map, live.classes === 2 && live.dim <= 2 ? 19 : 13];
  const read = lab.settings.filter(
    ({ name, stage }) => name !== "theta" && ["world", "theory"].includes(stage),
  );
  const changes = {
    ...Object.fromEntries(read.map(({ name }) => [name, live[name as keyof Settings]])),
    // Real captions, once moved, are class-conditional prompts.
    prompts: isWritten(live) ? live.prompts : "class-conditional",
    theta: `0:1:${size}`,
    ...placement(live),
    [axis]: `${RANGES[axis][0]}:${RANGES[axis][1]}:${size}`,
  };
  return { changes, axis, size };
}

/** A sweep's cost. One that is past a limit counts as free, because running it shows why it is refused. */
function workOf(lab: Lab, link: string): number {
  try {
    return lab.plan(link).work;
  } catch {
    return 0;
  }
}
