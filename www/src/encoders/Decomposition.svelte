<!-- @component The spectrum, one pair of its singular functions, and the predictor up to them. -->
<script lang="ts">
  import type { ModeScene } from "zeroshot-lab";
  import { predictorKey } from "../draw/keys.js";
  import Surface from "../draw/Surface.svelte";
  import Slider from "../shell/Slider.svelte";
  import Theta from "../shell/Theta.svelte";
  import { approximatedInDrags } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { CLASSES, counted, short } from "../words.js";
  import Spectrum from "./Spectrum.svelte";

  const { lab, address, theme } = getApp();
  const answer = approximatedInDrags<ModeScene | undefined>(
    address,
    () => `${address.reading.world_key} ${address.isHeld}`,
    async (late) => (address.isHeld ? undefined : lab.modes(address.reading.link, late)),
    () => (address.isHeld ? undefined : () => lab.roughModes(address.reading.link)),
  );
  const scene = $derived(answer.value);
  const most = $derived(scene?.modes.length || (scene?.values.length ?? 16));
  const rank = $derived(Math.min(address.reading.live.rank, most));
  const mode = $derived(scene?.modes[rank - 1]);
  const shared = $derived({
    isStale: answer.isStale,
    message:
      scene && !mode ? "Patterns can be drawn only in worlds of up to 2 dimensions." : answer.error,
  });
</script>

<section class="stack">
  <h2 class="visually-hidden">The decomposition, live</h2>
  <div class="card controls halves">
    <Slider
      label="Rank: how many patterns to keep"
      name="rank"
      value={rank}
      range={[1, Math.max(2, most), 1]}
      text={counted(rank, "pattern")}
      ends={["only the constant one", ""]}
      onslide={(rank) => address.slide({ rank })}
    />
    {#if !address.isFinite}<Theta />{/if}
  </div>
  <div class="panels">
    <div class="wide"><Spectrum {answer} {rank} /></div>
    <Surface
      title="Image pattern {rank - 1}"
      name="image-pattern"
      {...shared}
      canvas={scene?.images}
      values={mode?.image_function}
    >
      {#snippet notes()}<p class="note">
          {rank === 1
            ? "Pattern 0 is the same for every image."
            : "The last pattern that is kept gives each image this value. The paper calls it α."}
        </p>{/snippet}
    </Surface>
    <Surface
      title="Caption pattern {rank - 1}"
      name="caption-pattern"
      {...shared}
      canvas={scene?.captions}
      values={mode?.caption_function}
    >
      {#snippet notes()}
        <p class="note">
          {#if scene && rank > 1}The same pattern gives each caption this value, β. Over real pairs,
            α and β have a correlation of {short(scene.values[rank - 1] ?? 0)}.{/if}
        </p>
      {/snippet}
    </Surface>
    <div class="wide">
      <Surface
        title="The predictor, rebuilt"
        {...shared}
        canvas={scene?.images}
        values={mode?.rebuilt}
        probability={{
          of: scene?.label ?? CLASSES[1],
          key: { label: `rank ${rank}`, colour: theme.palette.ink, dash: "none" },
        }}
        against={{ values: scene?.indirect, key: predictorKey("indirect", theme.palette) }}
      >
        {#snippet notes()}
          <p class="note">
            {#if mode}This predictor uses only the patterns that are kept. Its mean squared
              difference from the indirect predictor is <b class="number" data-testid="rank_error">
                {short(Number(mode.error.toFixed(7)))}
              </b>.{/if}
          </p>
        {/snippet}
      </Surface>
    </div>
  </div>
</section>
