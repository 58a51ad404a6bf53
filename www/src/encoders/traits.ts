import type { Trait } from "zeroshot-lab";
import { TRAITS } from "../scenes/words.js";

/** Some traits of the scenes, as words in a sentence. */
export function traitNames(traits: Trait[]): string {
  return new Intl.ListFormat("en-GB").format(
    traits.map((each) => TRAITS[each].title.toLowerCase()),
  );
}
