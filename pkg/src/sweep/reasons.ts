// The sentences that say which engine trains, and why.
import { type Adapter, messageOf } from "../protocol.js";

export function onAdapter({ name, isSoftware }: Adapter): string {
  const slow = isSoftware ? ", a software adapter that is far slower than the CPU" : "";
  return `On WebGPU, with ${name}${slow}.`;
}

export function afterCheck(difference: number): string {
  return `In a check, its losses were within ${Math.max(difference, 1e-7).toExponential(0)} of the CPU's.`;
}

export function fellBack(error: unknown): string {
  return `WebGPU could not be used, as ${messageOf(error)}. The CPU took over.`;
}
