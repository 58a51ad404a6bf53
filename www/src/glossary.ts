/** Definitions of the lab's terms. The component `Explained` finds the terms in a text and adds these. */
export const GLOSSARY: Record<string, string> = {
  "zero-shot": "Naming a class with no labelled example of it, from words that describe it.",
  "direct route":
    "From an image straight to its label. It is the best possible, but it needs labelled images.",
  "indirect route": "From an image to the captions that it might get, and from those to a label.",
  caption: "The words that come with an image, such as its title on a web page.",
  label: "The name of an image’s class, such as cat or dog.",
  prompt: "Text that stands for a class, such as “a photo of a cat”.",
  template: "A prompt with a gap for the class’s name, which every class reuses.",
  "prompt bias": "How far the prompts’ idea of each class is from what real captions say.",
  "residual dependence": "How much an image still tells about its label once you know its caption.",
  "estimation error": "The part of the error that more pairs and prompts would remove.",
  "pre-training": "Learning from images and their captions, with no labels.",
  pair: "An image with its caption.",
  encoder: "A small network that turns an image or a caption into an embedding.",
  embedding: "A short list of numbers that stands for an image or a caption.",
  accuracy: "The share of images whose likeliest class is the right one.",
  θ: "Theta: how much a caption tells about the label, from nothing at 0 to all that matters at 1.",
  "√mse": "The typical gap between the two routes’ probabilities: the root of its mean square.",
};
