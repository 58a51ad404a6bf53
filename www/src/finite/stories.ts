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
      title: "Captions that say everything.",
      text: "Even when the picture is a blur, its owner’s words give the animal away. The indirect route loses nothing.",
      image: 2,
    },
    fabrics: {
      title: "Captions that omit what matters.",
      text: "Anyone can see the pattern, but hardly anyone mentions it. So a dotted shirt gets the same prediction as any other shirt, and no prompt can make the model sure of it.",
      image: 1,
    },
    cranes: {
      title: "Good captions, misleading prompts.",
      text: "The prompts call the bird “a photo of a crane”, but in captions that word means a machine.",
      image: 2,
    },
    mushrooms: {
      title: "The few-shot condition holds, and zero-shot fails.",
      text: "A caption depends on nothing but the label. But people describe a poisonous mushroom just as they do an edible one, so all sound edible.",
      image: 2,
    },
  }),
);
