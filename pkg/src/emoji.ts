// The entry point `zeroshot-lab/emoji`: a tiny CLIP, pre-trained here on emoji and their captions.
import { onEmoji } from "./generated/core.js";
import type * as T from "./generated/types.js";
import type { Lab } from "./lab.js";
import type { EmojiCalls } from "./protocol.js";
import { childController } from "./signals.js";
import { Cache } from "./sweep/cache.js";
import { runSweep } from "./sweep/run.js";
import type { EngineStatus } from "./sweep/types.js";

export interface PretrainOptions {
  /** Cancels the run. Its promise is then rejected with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Told the share of the steps that are done, a few times a second. */
  onProgress?: (share: number, engine: EngineStatus) => void;
}

/**
 * Both encoders, trained. Of a link, its methods read only `emoji_labels`, `emoji_prompts`,
 * `class_names` and `templates`. By default it is the link that trained them.
 */
export interface EmojiModel {
  /** What it learned from. */
  readonly summary: T.EmojiSummary;
  readonly engine: EngineStatus;
  /** How long its run took, with loading WebGPU if that was chosen. */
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
  /** What the link's run would learn from. It is known before any training. */
  summary(link: string): Promise<T.EmojiSummary>;
  /** Pre-trains on the link's split. If WebGPU is chosen and fails, the CPU takes over. */
  pretrain(link: string, options?: PretrainOptions): Promise<EmojiModel>;
  /** Ends its worker. Work in progress fails, and the next call starts afresh. */
  close(): void;
}

/** The emoji of a lab. Their module is loaded on the first call. */
export function createEmoji(lab: Lab): Emoji {
  const { engines } = lab;
  // A new worker would decode the pictures again, so one worker does everything, and stays.
  const worker = engines.newWorker(false);
  /** The supervised classifier reads no caption, so deleting words does not train it again. */
  const supervised = new Map<string, T.EmojiRow>();
  let open = new AbortController();

  /** The link of a run, with the labels and prompts of another link. */
  function withPrompts(run: string, typed: string): string {
    const { texts } = lab.read(onEmoji(typed));
    const names = ["emoji_labels", "emoji_prompts", "class_names", "templates"];
    return lab.edit(run, Object.fromEntries(names.map((name) => [name, texts[name]]))).link;
  }

  return {
    sheet: async () => worker.call("sheet", [await engines.emoji()]),

    trainingKey(link) {
      const { fit_key, live } = lab.read(onEmoji(lab.read(link).link));
      return `${fit_key} ${live.engine}`;
    },

    summary: async (link) =>
      worker.call("summary", [withPrompts(onEmoji(link), "v=1"), await engines.emoji()]),

    async pretrain(link, { signal, onProgress } = {}) {
      // Training reads no prompt, so a refusal of typed ones must not stop it.
      const run = withPrompts(onEmoji(link), "v=1");
      const [work, cache] = [childController(open.signal, signal), new Cache()];
      const module = await engines.emoji();
      const summary = await worker.call("summary", [run, module], work);
      const { engine, seconds } = await runSweep(run, { ...engines, pool: [worker], cache }, work, {
        onProgress: ({ share, engine }) => onProgress?.(share, engine),
      });
      const [weights = new Float32Array()] = cache.allWeights();
      const asked = (typed: string): Parameters<EmojiCalls["sort"]> => [
        withPrompts(run, typed),
        module,
        weights,
      ];
      return {
        summary,
        engine,
        seconds,
        sort: async (typed = link, signal) => worker.call("sort", asked(typed), { signal }),
        sample: async (typed = link, signal) => worker.call("sample", asked(typed), { signal }),
        async figure(typed = link, signal) {
          const { seed, emoji_epochs, emoji_labels } = lab.read(withPrompts(run, typed)).live;
          const rows = await worker.call("figure", asked(`emoji_labels=${emoji_labels}`), {
            signal,
          });
          const own = onEmoji(lab.edit("v=1", { seed, emoji_epochs, emoji_labels }).link);
          const row =
            supervised.get(own) ?? (await worker.call("supervised", [own, module], { signal }));
          supervised.set(own, row);
          return [...rows, row];
        },
      };
    },

    close() {
      const error = new Error("The emoji were closed.");
      open.abort(error);
      open = new AbortController();
      worker.stop(error);
    },
  };
}
