<!-- @component One panel of a published figure: three models, each against its own templates. -->
<script lang="ts">
  import Card from "../../draw/Card.svelte";
  import { MARKS } from "../../draw/keys.js";
  import Drawn from "../../figure/Drawn.svelte";
  import { getApp } from "../../state/app.js";
  import { percent } from "../../words.js";
  import { type Curve, chartOf } from "../curves.js";
  import { MODELS, type Panel, type Top, accuracies } from "./figures.js";

  const { panel, top }: { panel: Panel; top: Top } = $props();
  const { theme } = getApp();
  const LOOKS = {
    RN50: ["barlow", "circle"],
    "ViT-B-32": ["spectral", "square"],
    "nllb-clip-base": ["indirect", "triangle"],
  } as const;

  const models = $derived(
    MODELS.map((label): [Curve, Curve] => {
      const [[hue, symbol], [curve, level]] = [LOOKS[label], accuracies(panel, label, top)];
      const colour = theme.palette[hue];
      return [
        { look: { label, colour, dash: "none", symbol, mark: MARKS[symbol] }, accuracies: curve },
        { look: { label: `${label}, templates`, colour, dash: "5 4", symbol }, accuracies: level },
      ];
    }),
  );
  const keys = $derived([
    ...models.map(([{ look }]) => look),
    { label: "templates", colour: theme.palette.muted, dash: "5 4" },
    { label: "± sd over seeds", colour: theme.palette.muted, mark: MARKS.band, opacity: 0.25 },
  ]);

  function summary(): string {
    const sentence = ([curve, level]: [Curve, Curve]): string => {
      const ends = [curve.accuracies[0], curve.accuracies.at(-1)].map(
        (end) => `${percent(end?.value ?? NaN, 1)} with ${end?.prompts}`,
      );
      const templates = percent(level.accuracies[0]?.value ?? NaN, 1);
      return `${curve.look.label} goes from ${ends.join(" to ")} ${panel.prompts} a class, against ${templates} with templates.`;
    };
    return `Published top-${top} accuracy. ${models.map(sentence).join(" ")}`;
  }
</script>

<Card title={panel.title} {keys} table={() => panel.table} {summary}>
  <Drawn chart={chartOf(panel.title, models.flat(), "published", theme.palette)} />
  {#snippet notes()}
    <p class="note last" data-export="text">Top-{top}, as published by Mehta and Harchaoui.</p>
  {/snippet}
</Card>
