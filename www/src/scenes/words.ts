// The page's words for the scenes' traits and questions.
import type { Lab, Question, Trait } from "zeroshot-lab";

export const QUESTIONS: Record<Question, string> = {
  animal: "Which animal is it?",
  place: "Where is it?",
  time: "Is it day or night?",
  count: "How many animals are there?",
  facing: "Which way does it face?",
  bird: "Is it a bird?",
  lost: "Is it outside its usual habitat?",
};

/** Each trait's title, and the words that complete "captions that…". */
export const TRAITS: Record<Trait, { title: string; mentioned: string }> = {
  animal: { title: "Animal", mentioned: "name the animal" },
  place: { title: "Place", mentioned: "name the place" },
  time: { title: "Time of day", mentioned: "give the time of day" },
  count: { title: "Number of animals", mentioned: "count the animals" },
  facing: { title: "Direction", mentioned: "say which way it faces" },
};

/** The position of the scene that has these values of the traits, in the traits' order. */
export function sceneWith(lab: Lab, values: number[]): number {
  return lab.scenes.scenes.findIndex((scene) => scene.values.join() === values.join());
}
