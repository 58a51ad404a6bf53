// The class names that the user types, as a link holds them.
import type { Changes, EmojiLabels, Reading } from "zeroshot-lab";
import { recall, remember } from "../../state/storage.js";

/** A link gives `~` and `_` meanings of its own, so typed ones are escaped. */
export function spelled(text: string): string {
  return text.replaceAll("~", "~7e").replaceAll("_", "~5f");
}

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
