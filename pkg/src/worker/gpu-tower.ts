// The calls that run a pretrained model's tower on WebGPU.
import type { GpuFiles } from "../options.js";
import type { Tower as TowerName } from "../photos/types.js";
import type { Adapter } from "../protocol.js";
import { type Pieces, type Tower, gpuAdapter, guarded, loadOnce } from "./device.js";
import type { Answers } from "./slices.js";

export interface GpuTowerCalls {
  gpuAdapter(): Adapter;
  gpuBeginTower(files: GpuFiles): undefined;
  gpuAddPiece(rounded: Uint8Array): undefined;
  gpuFinishTower(config: string, tower: TowerName): undefined;
  /** Gives the relative difference from the CPU's embedding, and throws if it is too large. */
  gpuCheckTower(sample: Float32Array | Uint32Array, onCpu: Float32Array): number;
  gpuEmbed(input: Float32Array | Uint32Array): Float32Array<ArrayBuffer>;
}

let pieces: Pieces;
let tower: Tower;

export const gpuTowerCalls: Answers<keyof GpuTowerCalls, GpuTowerCalls> = {
  gpuAdapter,
  gpuBeginTower: async (context, files) =>
    void (pieces = new (await loadOnce(context, files)).Pieces()),
  gpuAddPiece: (_, rounded) => void pieces.add(rounded),
  gpuFinishTower: (_, config, name) =>
    guarded((device) => Promise.resolve(void (tower = device.tower(config, name, pieces)))),
  gpuCheckTower: (_, sample, onCpu) => guarded(() => tower.check(sample, onCpu)),
  gpuEmbed: (_, input) => guarded(() => tower.embed(input)),
};
