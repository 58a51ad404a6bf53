// The pretrained model on the 128 scenes, with one plain prompt for each class.
import { embedPictures, embedTexts, evaluate } from "./zslab.js";

export const TEMPLATE = "a picture of {}.";

/** How each value of each trait is worded. */
const WORDINGS = {
  animal: { cow: "a cow", camel: "a camel", duck: "a duck", penguin: "a penguin" },
  place: { meadow: "a meadow", desert: "a desert", pond: "a pond", snow: "snow" },
  time: { day: "an animal by day", night: "an animal at night" },
  count: { one: "one animal", two: "two animals" },
  facing: { left: "an animal facing left", right: "an animal facing right" },
};

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

export async function scenes(lab) {
  const { scenes, questions } = lab.scenes;
  const pictures = await embedPictures(scenes.map((_, scene) => lab.scenePicture(scene)));
  const traits = Object.entries(WORDINGS).map(([trait, wordings]) => {
    const { classes, labels } = questions[trait];
    const prompts = classes.map((name) => TEMPLATE.replace("{}", wordings[name]));
    const byClass = prompts.map((prompt) => [prompt]);
    const accuracy = evaluate(pictures, labels, byClass, "templates").top1;
    return { trait, lines: classes.map((name) => `${name}: ${wordings[name]}`), prompts, accuracy };
  });
  const { rows } = embedTexts(traits.at(-1).prompts);
  const facing = pictures.rows.map((picture) =>
    rows.map((prompt) => Number(cosine(picture, prompt).toFixed(4))),
  );
  return { embeddings: pictures.rows, traits, facing };
}
