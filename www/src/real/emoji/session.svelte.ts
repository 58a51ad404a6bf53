import type { EmojiRow, EmojiSorting, EmojiSummary, EngineStatus, Lab } from "zeroshot-lab";
import { type Emoji, type EmojiModel, createEmoji } from "zeroshot-lab/emoji";
import type { Address } from "../../state/address.svelte.js";
import { Answer, atRest } from "../../state/answer.svelte.js";
import { Sheet } from "./sheet.js";

interface Trained {
  key: string;
  model: EmojiModel;
}

/** These outlive the screen, so that coming back to it costs nothing. */
let emoji: Emoji | undefined;
let sheet: Sheet | undefined;
let last: Trained | undefined;

/** The model of the address, and what it makes of the names that are typed there. */
export class Session {
  sheet = $state.raw(sheet);
  /** The progress of pre-training, once its steps have begun. */
  progress = $state.raw<{ share: number; engine: EngineStatus }>();
  /** The captions and words of the address, which follow a slider without waiting for training. */
  readonly summary: Answer<EmojiSummary>;
  readonly trained: Answer<Trained>;
  readonly sorting: Answer<EmojiSorting | undefined>;
  readonly figure: Answer<EmojiRow[] | undefined>;
  #attempt = $state(0);

  constructor(
    lab: Lab,
    private readonly address: Address,
  ) {
    const own = (emoji ??= createEmoji(lab));
    const runKey = $derived(own.trainingKey(address.reading.link));
    const trainingKey = (): string => `${runKey} ${this.#attempt}`;
    this.summary = new Answer(trainingKey, () => own.summary(address.reading.link));
    this.trained = new Answer(trainingKey, async (signal) => {
      if (this.model) await atRest(signal);
      const [key, { link }] = [trainingKey(), address.reading];
      if (last?.key === key) return last;
      this.progress = undefined;
      this.sheet = sheet ??= await Sheet.decode(await own.sheet());
      const model = await own.pretrain(link, {
        signal,
        onProgress: (share, engine) => (this.progress = { share, engine }),
      });
      return (last = { key, model });
    });
    const labelled = (): string =>
      `${this.trained.value?.key} ${address.reading.live.emoji_labels}`;
    const typed = (): string =>
      (["emoji_prompts", "class_names", "templates"] as const)
        .map((name) => address.reading.texts[name])
        .join(" ");
    this.sorting = new Answer(
      () => `${labelled()} ${typed()}`,
      async () => this.model?.sort(address.reading.link),
    );
    this.figure = new Answer(labelled, async (late) =>
      this.model?.figure(address.reading.link, late),
    );
  }

  get model(): EmojiModel | undefined {
    return this.trained.value?.model;
  }

  /** The settings that a download must name to say which model it shows. */
  get details(): string[] {
    const { live, texts } = this.address.reading;
    const names = ["emoji_labels", "emoji_captions", "words_kept", "emoji_epochs"] as const;
    return [`CLIP on emoji: seed=${texts.seed}`, ...names.map((name) => `${name}=${live[name]}`)];
  }

  /** Trains again, after a failure. */
  retry(): void {
    this.#attempt++;
  }
}
