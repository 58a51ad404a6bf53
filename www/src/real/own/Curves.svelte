<!-- @component Accuracy against prompts per class: the paper's Figures 3 and 4, for the user's model. -->
<script lang="ts">
  import type { Report } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { shapes } from "../../draw/plane.js";
  import Choice from "../../shell/Choice.svelte";
  import { getApp } from "../../state/app.js";
  import { counted, percent } from "../../words.js";
  import Frame from "./Frame.svelte";
  import { probeKey, setKey } from "./looks.js";

  const { report }: { report: Report } = $props();
  const { theme } = getApp();
  const MEASURES = { top1: "Top-1", top5: "Top-5" };

  let chosen = $state<keyof typeof MEASURES>("top1");
  const hasTop5 = $derived(report.sets[0]?.top5 !== undefined);
  const measure = $derived(hasTop5 ? chosen : "top1");
  const probe = $derived(report.probe?.[measure]);
  const lines = $derived(
    report.sets.map(({ name, kind, curve }, at) => ({
      name,
      kind,
      key: setKey(theme.palette, at, name),
      points: (curve?.points ?? []).map((point) => {
        const { mean, sd } = point[measure] ?? point.top1;
        return {
          prompts: point.prompts,
          mean,
          low: Math.max(0, mean - sd),
          high: Math.min(1, mean + sd),
        };
      }),
    })),
  );
  const points = $derived(lines.flatMap((line) => line.points));
  const most = $derived(Math.max(...points.map(({ prompts }) => prompts)));
  const images = $derived(report.sets[0]?.curve?.images ?? 0);
  const summary = $derived(
    lines
      .map(({ name, points }) => {
        const ends = points.filter((_, i) => i === 0 || i === points.length - 1);
        return `${name}: ${ends.map(({ prompts, mean }) => `${percent(mean, 1)} with ${counted(prompts, "prompt")} a class`).join(", and ")}.`;
      })
      .join(" "),
  );
</script>

<Card
  title="{MEASURES[measure]} accuracy against prompts per class"
  name="your-curves"
  keys={[...lines.map(({ key }) => key), ...(probe === undefined ? [] : [probeKey(theme.palette)])]}
  summary={() => summary}
  table={() => [
    ["set", "prompts", "top1", "top1_sd", ...(hasTop5 ? ["top5", "top5_sd"] : [])],
    ...report.sets.flatMap(({ name, curve }) =>
      (curve?.points ?? []).map(({ prompts, top1, top5 }) => [
        name,
        prompts,
        top1.mean,
        top1.sd,
        ...(top5 ? [top5.mean, top5.sd] : []),
      ]),
    ),
  ]}
>
  <Frame
    label={summary}
    xName="prompts per class"
    xTicks={[...new Set(points.map(({ prompts }) => prompts))]
      .filter((tick) => tick === most || /^[125]0*$/.test(String(tick)))
      .sort((a, b) => a - b)}
    isLog
    values={[
      ...points.flatMap(({ low, high }) => [low, high]),
      ...(probe === undefined ? [] : [probe]),
    ]}
    format={percent}
    height={270}
  >
    {#snippet children(x, y)}
      {#if probe !== undefined}
        <path
          d="M{x(1) - 8},{y(probe)}H{x(most) + 8}"
          stroke={theme.palette.ink}
          stroke-width="1.6"
          stroke-dasharray="6 3"
        />
      {/if}
      {#each lines as { kind, key, points }, at (at)}
        {const along = $derived((edge: "mean" | "low" | "high") =>
          points.map((point): [number, number] => [x(point.prompts), y(point[edge])]),
        )}
        <path
          d="M{[...along('low'), ...along('high').reverse()].join('L')}z"
          fill={key.colour}
          fill-opacity="0.16"
        />
        {#if kind === "templates"}
          <path
            d="M{x(1)},{along('mean').at(-1)?.[1]}H{x(most)}"
            stroke={key.colour}
            stroke-dasharray="2 3"
          />
        {/if}
        <path d="M{along('mean').join('L')}" fill="none" stroke={key.colour} stroke-width="2" />
        <path d={shapes(at, along("mean"), 3.4)} fill={key.colour} />
      {/each}
    {/snippet}
  </Frame>
  {#snippet notes()}
    <div class="foot last">
      <p class="note">
        Means of {report.settings.draws} draws, ± one standard deviation, on {images <
        report.understood.images
          ? "a sample of"
          : "all"}
        {counted(images, "image")}.{lines.some(({ kind }) => kind === "templates")
          ? " A dotted line is a whole set of templates."
          : ""}
      </p>
      {#if hasTop5}
        <span>
          <Choice
            label="Measure"
            options={MEASURES}
            value={measure}
            onchoose={(value) => (chosen = value)}
          />
        </span>
      {/if}
    </div>
  {/snippet}
</Card>

<style>
  .foot {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.8rem;
  }

  span {
    flex: none;
  }
</style>
