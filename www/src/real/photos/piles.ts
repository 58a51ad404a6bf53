// Puts each photo under its predicted class.
import type { Predictions } from "zeroshot-lab/embeddings";
import type { Photo } from "./album.svelte.js";

export interface Placed {
  photo: Photo;
  score: number;
  /** The name of its label, if that is not the predicted class. */
  truth: string | undefined;
}

export interface Pile {
  name: string;
  /** The class's position, unless these photos have not been sorted yet. */
  place: number | undefined;
  /** The mistakes come first, and then the photos that are most similar to the class. */
  photos: Placed[];
  wrong: number;
}

export function pilesOf(
  photos: Photo[],
  classes: string[],
  predictions: Predictions | undefined,
): Pile[] {
  const rows = new Map(predictions?.names.map((path, row) => [path, row]));
  const pile = (name: string, place?: number): Pile => ({ name, place, photos: [], wrong: 0 });
  const [piles, unsorted] = [classes.map(pile), pile("Not sorted yet")];
  for (const photo of photos) {
    const row = rows.get(photo.path) ?? -1;
    const [predicted = -1, label = -1] = [predictions?.predicted[row], predictions?.label[row]];
    const truth = label === predicted ? undefined : classes[label];
    const own = piles[predicted] ?? unsorted;
    own.photos.push({ photo, score: predictions?.score[row] ?? 0, truth });
    if (truth !== undefined) own.wrong++;
  }
  const isWrong = ({ truth }: Placed): number => Number(truth !== undefined);
  for (const own of piles) own.photos.sort((a, b) => isWrong(b) - isWrong(a) || b.score - a.score);
  // New photos are sorted in a moment, so they need no pile of their own beside the others.
  return unsorted.photos.length === photos.length ? [unsorted] : piles;
}
