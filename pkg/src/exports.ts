// What the package gives on every platform.
export type * from "./generated/types.js";
export type { Changes, Lab } from "./lab.js";
export type { GpuFiles, Options, Platform, WorkerHandle } from "./options.js";
export type { EngineStatus, Finished, Plan, Progress, Result, RunOptions } from "./sweep/types.js";
