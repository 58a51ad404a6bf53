/** Definitions of the lab's terms, in lower case. The component `Explained` finds the terms in a text and adds these. */
export const GLOSSARY: Record<string, string> = {
  "zero-shot":
    "Classifying images without any labelled examples, using only text that describes each class.",
  "direct predictor":
    "Predicts the label straight from the image. No method is more accurate, but learning it takes labelled images.",
  "indirect predictor":
    "Predicts which captions an image might get, and then which label those captions suggest. It needs no labelled images.",
  caption: "The words that come with an image, such as its title on a web page.",
  label: "The name of an image’s class, such as cat or dog.",
  prompt: "Text that stands for a class, such as “a photo of a cat”.",
  template:
    "A sentence with a blank for the class name, such as “a photo of a …”. Every class uses the same templates.",
  "prompt bias":
    "The error that arises when prompts describe a class differently from the way real captions do.",
  "residual dependence":
    "How much an image still reveals about its label once you know its caption. It measures what captions leave out.",
  "estimation error":
    "The part of the error that comes from having limited data. More training pairs and more prompts reduce it.",
  "pre-training": "Learning from images and their captions, with no labels.",
  pair: "An image together with its caption. A model is pre-trained on many such pairs.",
  encoder: "A neural network that turns an image or a caption into an embedding.",
  embedding:
    "A vector (a list of numbers) that represents an image or a caption. Things that belong together get similar vectors.",
  clip: "Contrastive Language–Image Pre-training: a model that learns to match images with their captions, and can then classify images from text prompts.",
  objective: "The loss function that training minimises.",
  batch: "The pairs that a model sees together in one step of training.",
  seed: "The number that fixes every random choice of a run. Another seed gives other data and other initial weights.",
  accuracy: "The fraction of images that are classified correctly.",
  θ: "Theta sets how informative the captions are. At 0 they say almost nothing about the label, and at 1 they say everything that the image does.",
  "√mse":
    "The root mean squared error: the typical difference between the probabilities that the direct and indirect predictors give, over all images.",
};
