// The class names that the user types, as a link holds them.
import type { Changes, EmojiLabels, Reading } from "zeroshot-lab";
import { recall, remember } from "../../state/storage.js";

/**
 * The changes that switch to other labels. Typed names describe the classes of one set of labels,
 * so they are put aside, and return when that set is chosen again.
 */
export function switchLabels({ live, texts }: Reading, labels: EmojiLabels): Changes {
  remember(`emoji-names-${live.emoji_labels}`, texts.class_names ?? "", "sessionStorage");
  return {
    emoji_labels: labels,
    class_names: recall(`emoji-names-${labels}`, "sessionStorage") ?? "",
  };
}
