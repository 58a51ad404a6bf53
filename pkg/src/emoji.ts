// The entry point `zeroshot-lab/emoji`: a tiny CLIP, pre-trained here on emoji and their captions.
import type { EmojiCalls, Trained } from "./emoji/protocol.js";
import type * as T from "./generated/types.js";
import type { Lab } from "./lab.js";
import { onDemand } from "./modules.js";
import type { WorkerHandle } from "./options.js";
import { Remote } from "./remote.js";
import { childController } from "./signals.js";
import { Gpu } from "./sweep/gpu.js";
import { afterCheck, fellBack, onAdapter } from "./sweep/reasons.js";
import type { EngineStatus } from "./sweep/types.js";

declare const EMOJI_WORKER_SCRIPT: string;

/** The settings that pre-training reads. Names, templates and labels never call for a new run. */
const TRAINING = ["seed", "emoji_captions", "words_kept", "emoji_epochs", "engine"] as const;

const ON_CPU = "On the CPU: the same bits on every device.";

export interface PretrainOptions {
  /** Cancels the run. Its promise is then rejected with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Told the share of the steps that are done, a few times a second. */
  onProgress?: (share: number, engine: EngineStatus) => void;
}

/**
 * Both encoders, trained. Of a link, its methods read only `emoji_labels`, `class_names` and
 * `templates`. By default it is the link that trained them.
 */
export interface EmojiModel {
  /** What it learned from. */
  readonly summary: T.EmojiSummary;
  readonly engine: EngineStatus;
  /** How long its steps took, with loading WebGPU if that was chosen. */
  readonly seconds: number;
  /** The test pictures, sorted by the link's names and templates. */
  sort(link?: string, signal?: AbortSignal): Promise<T.EmojiSorting>;
  /** The experiment of Figure 3: real captions, templates, the majority and a supervised classifier. */
  figure(link?: string, signal?: AbortSignal): Promise<T.EmojiRow[]>;
  /** Its embeddings of the pictures and captions that it has not trained on. */
  sample(link?: string, signal?: AbortSignal): Promise<T.EmojiSample>;
}

export interface Emoji {
  /** Every picture, as one WebP of 32 × 32 tiles. */
  sheet(): Promise<Uint8Array<ArrayBuffer>>;
  /** Equal for two links that pre-train alike. */
  trainingKey(link: string): string;
  /** Pre-trains on the link's split. If WebGPU is chosen and fails, the CPU takes over. */
  pretrain(link: string, options?: PretrainOptions): Promise<EmojiModel>;
  /** Ends its workers. Work in progress fails, and the next call starts afresh. */
  close(): void;
}

interface Workers {
  cpu: Remote<EmojiCalls>;
  gpu: Gpu;
}

/** The emoji of a lab. Their module is loaded on the first call. */
export function createEmoji(lab: Lab): Emoji {
  const { platform } = lab;
  const load = onDemand(platform, "emoji.wasm", "The emoji");
  const spawn = (): WorkerHandle => platform.startWorker(EMOJI_WORKER_SCRIPT);
  /** By link. It reads no caption, so deleting words does not train it again. */
  const supervised = new Map<string, T.EmojiRow>();
  let started: Workers | undefined;
  let open = new AbortController();

  async function workers(): Promise<Workers> {
    const { signal } = open;
    const module = await load();
    signal.throwIfAborted();
    // A new worker would decode the pictures again, so a slow cancel is waited for.
    return (started ??= {
      cpu: new Remote<EmojiCalls>(module, spawn, false),
      gpu: new Gpu(new Remote(module, spawn, false), platform.gpuFiles),
    });
  }

  return {
    sheet: async () => (await workers()).cpu.call("sheet", []),

    trainingKey(link) {
      const { texts } = lab.read(link);
      return TRAINING.map((name) => texts[name]).join();
    },

    async pretrain(link, options = {}) {
      const both = await workers();
      const { cpu } = both;
      const work = childController(open.signal, options.signal);
      const wantsGpu = lab.read(link).live.engine === "webgpu";
      const summary = await cpu.call("summary", [link], { signal: work.signal });
      const start = performance.now();
      const training = train(both, link, wantsGpu, work.signal, options.onProgress);
      const [weights, engine] = await training.finally(() => work.abort());
      const trained: Trained = { link, weights };
      return {
        summary,
        engine,
        seconds: (performance.now() - start) / 1000,
        sort: (typed = link, signal) => cpu.call("sort", [typed, trained], { signal }),
        sample: (typed = link, signal) => cpu.call("sample", [typed, trained], { signal }),
        async figure(typed = link, signal) {
          const rows = await cpu.call("figure", [typed, trained], { signal });
          const { seed, emoji_epochs } = lab.read(link).live;
          const { emoji_labels } = lab.read(typed).live;
          const own = lab.edit("v=1", { seed, emoji_epochs, emoji_labels }).link;
          const row = supervised.get(own) ?? (await cpu.call("supervised", [own], { signal }));
          supervised.set(own, row);
          return [...rows, row];
        },
      };
    },

    close() {
      const error = new Error("The emoji were closed.");
      open.abort(error);
      open = new AbortController();
      started?.cpu.stop(error);
      started?.gpu.reset(error);
    },
  };
}

/** `engine=auto` means the CPU: its run is over before WebGPU's module could have loaded. */
async function train(
  { cpu, gpu }: Workers,
  link: string,
  wantsGpu: boolean,
  signal: AbortSignal,
  onProgress: PretrainOptions["onProgress"],
): Promise<[Float32Array, EngineStatus]> {
  let engine: EngineStatus = { name: "cpu", reason: ON_CPU, fellBack: false };
  const report = (share: number): void => onProgress?.(share, engine);
  const switchTo = (name: EngineStatus["name"], reason: string, download?: number): void => {
    engine = { name, reason, fellBack: wantsGpu && name === "cpu", download };
    report(0);
  };
  if (wantsGpu) {
    const features = await cpu.call("features", [link], { signal });
    try {
      const running = onAdapter(await gpu.adapter(signal));
      const loading = (share: number): void =>
        switchTo("webgpu", "Loading the WebGPU engine…", share);
      loading(0);
      await gpu.load({ signal, report: loading });
      switchTo("webgpu", running);
      const { weights, difference } = await gpu.emoji(link, features, { signal, report });
      return [weights, { ...engine, reason: `${running} ${afterCheck(difference)}` }];
    } catch (error) {
      signal.throwIfAborted();
      switchTo("cpu", fellBack(error));
    }
  }
  return [await cpu.call("pretrain", [link], { signal, report }), engine];
}
