// What each built-in world is about.

export interface Story {
  title: string;
  text: string;
  /** The position of the image that shows the world's point best. */
  image: number;
}

export const STORIES = new Map<string, Story>(
  Object.entries({
    pets: {
      title: "These captions say everything that matters.",
      text: "Even when the picture is blurred, its caption says which animal it shows. So the indirect predictor is as good as the direct one.",
      image: 2,
    },
    fabrics: {
      title: "These captions leave out what matters.",
      text: "The pattern is easy to see, but captions rarely mention it. So a dotted shirt gets almost the same prediction as a striped one, and better prompts cannot fix that.",
      image: 1,
    },
    cranes: {
      title: "The captions are good, but the prompts mislead.",
      text: "The main prompt for birds is “a photo of a crane”, but in real captions a crane is a machine.",
      image: 2,
    },
    mushrooms: {
      title: "The usual assumption of few-shot learning does not make zero-shot work.",
      text: "It says that a caption depends only on the label, which is true here. But poisonous and edible mushrooms get the same captions, so every mushroom is classified as edible.",
      image: 2,
    },
  }),
);
