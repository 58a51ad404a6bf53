<!-- @component How an error in probabilities turns into an error in classes (Appendix D.4). -->
<script lang="ts">
  import Bars, { type Bar } from "../draw/Bars.svelte";
  import Card from "../draw/Card.svelte";
  import { classKey } from "../draw/keys.js";
  import Scatter from "../draw/Scatter.svelte";
  import { barTable } from "../draw/tables.js";
  import Slider from "../shell/Slider.svelte";
  import Theta from "../shell/Theta.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { fixed, percent } from "../words.js";

  const { lab, address, theme } = getApp();
  const { live, abilities } = $derived(address.reading);
  const decisions = new Answer(
    () => address.reading.world_key,
    (late) => lab.decisions(address.reading.link, late),
  );
  const found = $derived(decisions.value);
  const images = $derived(found?.images ?? []);
  const clouds = $derived(
    (["same class", "different classes"] as const).map((label, shape) => ({
      key: {
        ...classKey(theme.palette, shape, label),
        colour: theme.palette[shape ? "alarm" : "indirect"],
      },
      points: images.filter((_, image) => found?.differ[image] === (shape === 1)),
    })),
  );
  const bars: Bar[] = $derived(
    (
      [
        ["root_mse", "Typical gap between the probabilities", found?.root_mse.value],
        ["bound", "The most accuracy that this gap can cost", found?.bound],
        ["loss", "The accuracy that it does cost", found?.loss],
      ] as const
    ).map(([name, label, share]) => {
      const value = share === undefined ? undefined : 100 * share;
      const text = value === undefined ? "…" : `${fixed(value, 1)} points`;
      return { name, label, value, text, ...(name === "loss" && { look: "main" }) };
    }),
  );
</script>

<section id="decisions" class="stack part">
  <h2>How can the probabilities differ so much, when the accuracies do not?</h2>
  {#if abilities.has_planes}
    <p>
      This is the paper’s simulated world of two classes, which we call cats and dogs. Each dot is
      an image. Its coordinates are the two predictors’ probabilities that it shows a dog.
    </p>
    <div class="card controls halves">
      <Theta />
      <Slider
        label="How common are dogs?"
        name="prior"
        value={live.prior}
        range={[0.05, 0.95, 0.05]}
        text={percent(live.prior)}
        onslide={(prior) => address.slide({ prior })}
      />
    </div>
  {/if}
  <div class="figures">
    <Card
      title="Both predictors, image by image"
      isLive
      keys={clouds.map(({ key }) => key)}
      table={() => [["direct", "indirect"], ...images]}
    >
      <div class={{ stale: decisions.isStale }}>
        <Scatter
          label="The indirect probability of each image against the direct one"
          titles={["direct probability", "indirect probability"]}
          scale={{ ticks: [0, 0.5, 1], format: percent }}
          {clouds}
          hasQuarters
          message={decisions.error}
        />
      </div>
    </Card>
    <Card title="From squared error to accuracy" isLive keys={[]} table={() => barTable(bars)}>
      <Bars {bars} ticks={[0, 20, 40, 60]} isStale={decisions.isStale} isLinear />
      {#snippet notes()}
        {#if found}
          <p class="lesson" data-testid="accuracies">
            The direct predictor’s accuracy is {percent(found.accuracies[0].value, 1)}, and the
            indirect predictor’s is {percent(found.accuracies[1].value, 1)}.
          </p>
        {/if}
        <p>
          A predictor chooses whichever class is over 50%. So a wrong probability costs nothing
          unless it crosses 50%, which puts its dot in a shaded square. Even then it costs little if
          the image was close to a tie.
        </p>
        <p>
          Poor captions move the indirect probabilities towards the classes’ prior probabilities.
          With equally common classes, they approach 50% and almost never cross it. If you make dogs
          rare, many cross 50%, which changes the predicted class.
        </p>
        <p class="note last">
          With K classes, the loss of accuracy is at most √(2K × mean squared error). Here that is
          twice the typical gap, which is the square root of the mean squared error.
        </p>
      {/snippet}
    </Card>
  </div>
</section>

<style>
  .figures {
    display: grid;
    gap: 0.7rem;
  }

  @media (width >= 44rem) {
    .figures {
      grid-template-columns: minmax(0, 24rem) 1fr;
    }
  }
</style>
