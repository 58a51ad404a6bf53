// The sample pictures, with the embeddings that tools/pretrained computed with the default model.
import type { Lab } from "zeroshot-lab";
import type { EmbeddedText } from "zeroshot-lab/photos";
import type { Photo } from "./album.svelte.js";
import data from "./precomputed/samples.json";
import type { Typed } from "./prompts.js";

export interface Sample {
  title: string;
  typed: Typed;
  photos: Photo[];
  /** The name of each photo's class. */
  answers: string[];
  credit: string;
}

/** An embedding is stored as 8-bit numbers in base64. Its length does not matter to a cosine. */
function unpacked(base64: string): Float32Array {
  return Float32Array.from(Int8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
}

export const DEFAULT_TEMPLATES = data.templates.join("\n");

/** The sizes of the default model's downloads, so that they can be stated before any request. */
export const DEFAULT_SIZES = data.sizes;

export function precomputedTexts(): [string, EmbeddedText][] {
  return Object.entries(data.texts).map(([text, packed]) => [
    text,
    { embedding: unpacked(packed), isCut: false },
  ]);
}

export function samples(lab: Lab): Record<string, Sample> {
  const emoji: Sample = {
    title: "Emoji",
    typed: { classes: data.emoji.classes.join("\n"), templates: DEFAULT_TEMPLATES },
    photos: data.emoji.pictures.map(({ name, webp, embedding }) => {
      const url = `data:image/webp;base64,${webp}`;
      return { path: name, id: `emoji ${name}`, url, embedding: unpacked(embedding) };
    }),
    answers: data.emoji.pictures.map(({ label }) => label),
    credit: "The pictures are from Noto Emoji (Apache 2.0).",
  };
  const photos = lab.scenes.scenes.map(({ description }, scene): Photo => {
    const url = `data:image/svg+xml,${encodeURIComponent(lab.scenePicture(scene))}`;
    const embedding = unpacked(data.scenes.embeddings[scene] ?? "");
    return { path: description, id: `scene ${scene}`, url, embedding };
  });
  const ofScenes = (trait: "animal" | "place" | "facing"): Sample => {
    const { classes, labels } = lab.scenes.questions[trait];
    return {
      title: `Scenes: ${trait}`,
      typed: { classes: data.scenes.classes[trait].join("\n"), templates: data.scenes.template },
      photos,
      answers: labels.map((label) => classes[label] ?? ""),
      credit: "The pictures are the lab’s own scenes.",
    };
  };
  return {
    emoji,
    animal: ofScenes("animal"),
    place: ofScenes("place"),
    facing: ofScenes("facing"),
  };
}
