// The emoji model's held-out embeddings, as a sample of what a researcher would bring.
import type { Lab } from "zeroshot-lab";
import type { Dataset } from "zeroshot-lab/embeddings";
import { createEmoji } from "zeroshot-lab/emoji";

/** The default split is trained on the CPU, so the sample is the same on every device. */
const LINK = "#v=1&engine=cpu";

export async function sampleDataset(lab: Lab, signal: AbortSignal): Promise<Dataset> {
  const emoji = createEmoji(lab);
  try {
    const sample = await (await emoji.pretrain(LINK, { signal })).sample(LINK, signal);
    const { dim, images, labels, classes, captions, template_texts } = sample;
    return {
      width: dim,
      images,
      labels,
      classes,
      captions,
      sets: [
        {
          name: "templates",
          embeddings: sample.templates,
          classes: classes.flatMap((_, position) => template_texts.map(() => position)),
          texts: template_texts,
        },
        {
          name: "real-captions",
          kind: "real-captions",
          embeddings: sample.pool,
          classes: sample.pool_labels,
          texts: sample.pool_texts,
        },
      ],
    };
  } finally {
    emoji.close();
  }
}
