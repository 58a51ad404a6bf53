<!-- @component The circle, where the theorems' assumptions hold: its settings, and measured slopes beside predicted ones. -->
<script lang="ts">
  import Card from "../draw/Card.svelte";
  import { classKeys } from "../draw/keys.js";
  import Scatter from "../draw/Scatter.svelte";
  import Figure from "../figure/Figure.svelte";
  import Choice from "../shell/Choice.svelte";
  import Findings from "../shell/Findings.svelte";
  import Slider from "../shell/Slider.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { CLASSES, percent, signed } from "../words.js";
  import { CIRCLE_FINDINGS } from "./findings.js";

  const { lab, address, theme } = getApp();
  const { live } = $derived(address.reading);
  const CLAIMS: Record<string, string> = {
    "circle-pairs": "Theorem 2",
    "circle-density": "Theorem 3",
    "circle-prompts": "Prompts",
    "circle-terms": "Pairs or prompts?",
  };
  const DECAYS = [
    ["pair_decay", "Noise between image and caption", 0.6],
    ["label_decay", "Smoothness of the labels", 1.1],
    ["image_decay", "Smoothness of the images’ kernel", 1.1],
    ["caption_decay", "Smoothness of the captions’ kernel", 1.1],
  ] as const;

  const pairs = new Answer(
    () => address.reading.cell_key,
    (late) => lab.circlePairs(address.reading.link, late),
  );
  const dots = $derived(pairs.value?.dots ?? []);
  const keys = $derived(classKeys(theme.palette, 2));
  const clouds = $derived(
    keys.map((key, label) => ({
      key,
      points: dots
        .filter((dot) => dot.label === label)
        .map(({ at }): [number, number] => [at.along, at.across]),
    })),
  );
  const kernelKeys = $derived([
    { label: "images", colour: theme.palette.ink, dash: "none" },
    { label: "captions", colour: theme.palette.indirect, dash: "6 3" },
  ]);
  const kernels = $derived(
    kernelKeys.map((key, side) => ({
      key,
      points: (pairs.value?.kernels[side] ?? []).map((at): [number, number] => [
        at.along,
        at.across,
      ]),
    })),
  );
  const degrees = (angle: number): string => `${angle}°`.replace("-", "−");
</script>

<p class="lead">
  Here an image is an angle, and its caption is that angle plus noise. The assumptions of Theorems 2
  and 3 hold here, so the theorems predict how fast each error falls.
</p>

<section>
  <h2 class="visually-hidden">The circle</h2>
  <Card
    title="A sample of pairs"
    isLive
    {keys}
    table={() => [
      ["image", "caption", "label"],
      ...dots.map(({ at, label }) => [at.along, at.across, CLASSES[label] ?? label]),
    ]}
  >
    <div class={{ stale: pairs.isStale }}>
      <Scatter
        label="Each pair’s caption against its image"
        titles={["image", "caption"]}
        scale={{ ticks: [-180, 0, 180], format: degrees }}
        {clouds}
        message={pairs.error}
      />
    </div>
    {#snippet notes()}
      <p class="note">Each dot is an image and its caption. More noise scatters the dots.</p>
    {/snippet}
  </Card>
  <Card
    title="The two kernels"
    isLive
    keys={kernelKeys}
    table={() => [
      ["kernel", "difference in degrees", "similarity"],
      ...kernels.flatMap(({ key, points }) => points.map((point) => [key.label, ...point])),
    ]}
  >
    <div class={{ stale: pairs.isStale }}>
      <Scatter
        label="How similar each kernel finds two angles, against their difference"
        titles={["difference", "similarity"]}
        scale={{ ticks: [0, 90, 180], format: degrees }}
        vertical={{ ticks: [0, 0.5, 1], format: String }}
        clouds={kernels}
        message={pairs.error}
      />
    </div>
    {#snippet notes()}
      <p class="note">A kernel tells the estimator how similar two angles are.</p>
    {/snippet}
  </Card>
  <div class="card stack settings">
    <div>
      <Choice
        label="The claim"
        options={CLAIMS}
        value={live.experiment}
        onchoose={(experiment) => address.edit({ experiment })}
      />
    </div>
    <p class={["number", { stale: pairs.isStale }]} data-testid="predictions">
      {#if pairs.value}
        {const {
          conditional_mean_slopes: second,
          density_slopes: third,
          prompt_slope,
        } = $derived(pairs.value)}
        {#if live.experiment === "circle-prompts"}
          The chart below plots error against the number of prompts, on logarithmic axes. The
          predicted slope is <b>{signed(prompt_slope)}</b> for Theorem 2’s estimator, and
          <b>{signed(-1)}</b> for Theorem 3’s.
        {:else if live.experiment === "circle-terms"}
          The chart below splits the estimation error into a part from too few pairs and a part from
          too few prompts. The larger part shows which kind of data to add.
        {:else}
          {const isThird = $derived(live.experiment === "circle-density")}
          {const [tikhonov, cutOff] = $derived(isThird ? third : second)}
          Theorem {isThird ? 3 : 2} predicts how fast the error falls with more pairs. On logarithmic
          axes, the slope should be <b>{signed(tikhonov)}</b> with Tikhonov regularisation, and
          <b>{signed(cutOff)}</b> with the paper’s cut-off regularisation.
        {/if}
      {/if}
    </p>
    <div class="decays">
      {#each DECAYS as [name, label, least] (name)}
        <Slider
          {label}
          {name}
          value={live[name]}
          range={[least, 4, 0.1]}
          text={live[name].toFixed(1)}
          onslide={(value) => address.slide({ [name]: value })}
        />
      {/each}
      <Slider
        label="Break an assumption: mirror an arc"
        name="misalignment"
        value={live.misalignment}
        range={[0, 1, 0.05]}
        text={percent(live.misalignment / 2, live.misalignment > 0 ? 1 : 0)}
        ends={["none", "half the circle"]}
        onslide={(misalignment) => address.slide({ misalignment })}
      />
      <p class="note">
        Mirroring reverses the images within one arc. Some similar images then have very different
        captions, which the theorems rule out.
      </p>
    </div>
  </div>
</section>

<div class="stack"><Figure /><Findings findings={CIRCLE_FINDINGS} /></div>

<style>
  section {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 20rem));
    justify-content: center;
    gap: 0.7rem;
  }

  .settings {
    grid-column: 1 / -1;
  }

  @media (width >= 68rem) {
    section {
      grid-template-columns: 15.5rem 15.5rem 1fr;
    }

    .settings {
      grid-column: auto;
    }
  }

  .number {
    min-height: 2lh;
  }

  .decays {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    align-items: center;
    gap: 0.8rem 1.5rem;
  }
</style>
