<!-- @component The conclusions to draw from one of the sweep's charts, and where the paper's account differs from its definitions. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { CIRCLE } from "../state/screens.js";
  import { counted, signed } from "../words.js";
  import { hasPredictions, isOfRates } from "./chart.js";
  import { KINDS, SERIES } from "./series.js";
  import type { SweepChart } from "./sweep-charts.js";
  import { valueInWords } from "./words.js";

  const { chart }: { chart: SweepChart } = $props();
  const { address, sweep } = getApp();
  const isAgainstTheta = $derived(chart.axes[0]?.name === "theta");
  const isPapersWorld = $derived(
    address.reading.departures.every(([, stage]) => stage !== "world" && stage !== "prompts"),
  );
  const isTrained = $derived(chart.series.some((name) => SERIES[name].objective));
  /** Whether some learner's mean accuracy is over a point above the indirect route's. */
  const beatsIndirect = $derived.by(() => {
    const exact = chart.lines.filter(({ series }) => series === "indirect_accuracy");
    return chart.lines.some(({ line, points }) =>
      points.some(({ x, mean, source }) => {
        const route = exact.find((each) => each.line === line)?.points.find((each) => each.x === x);
        return source === "trained" && route !== undefined && mean > route.mean + 0.01;
      }),
    );
  });
  const hasLostPoints = $derived(
    chart.lines.some(({ points }) => points.some(({ diverged }) => diverged > 0)),
  );
  /** One run can fill many points, so the sweep counts its runs itself. */
  const diverged = $derived(hasLostPoints ? (sweep.progress?.diverged ?? 0) : 0);
  const withheld = $derived(
    new Set(
      chart.lines.flatMap(({ look, points }) =>
        points.flatMap(({ withheld }) =>
          withheld ? [`Some values of “${look.label}” are missing, because ${withheld}.`] : [],
        ),
      ),
    ),
  );
</script>

{#each withheld as sentence (sentence)}<p class="problem">{sentence}</p>{/each}

{#if diverged > 0}
  <p class="problem">
    {counted(diverged, "run")} diverged and {diverged === 1 ? "is" : "are"} left out of the means. Try
    a smaller <code>learning_rate</code>.
  </p>
{/if}

{#if isOfRates(chart)}
  <ul class="number" aria-label="Fitted slopes">
    {#each chart.lines as { line, lineName, look, slope, predicted_slope }, position (position)}
      {const which = $derived(
        line === null
          ? ""
          : ` with ${chart.axes[1]?.numeric ? `${lineName} = ${line}` : valueInWords(lineName, line)}`,
      )}
      {const predicted = $derived(
        predicted_slope === undefined ? "" : ` (predicted: ${signed(predicted_slope)})`,
      )}
      {#if slope}
        <li>
          Measured slope of “{look.label}”{which}:
          <b>
            {signed(slope.value)}{slope.standard_error === null
              ? ""
              : ` ± ${slope.standard_error.toFixed(2)}`}
          </b>{predicted}
        </li>
      {:else if sweep.result && (chart.axes[0]?.labels.length ?? 0) > 2}
        <li>No power law fits “{look.label}”{which}{predicted}.</li>
      {/if}
    {/each}
  </ul>
  <p class="remark">
    A slope of −1 means that twice the data halves the error. Each ± is a standard error over seeds.
    {#if !address.reading.abilities.has_known_rates}
      This world may not be as smooth as the theorems assume, so these slopes cannot test the
      theorems.
      <button class="inline" onclick={() => address.open(CIRCLE)}>Test them on the circle</button>.
    {:else if hasPredictions(chart) && address.reading.texts.misalignment !== "0"}
      <b>The mirrored arc breaks an assumption, so the prediction need not hold.</b>
    {/if}
  </p>
{:else if chart.series.includes("indirect_accuracy") && isAgainstTheta && isPapersWorld}
  <p class="remark">
    <b>Poor captions need not lower accuracy.</b> At θ = 0 the captions say very little, but their
    variance still differs between the classes. This weak clue is enough for the indirect predictor
    to favour the correct class, although its probabilities are far from the direct predictor’s.
    <button class="inline" onclick={() => address.edit({ prior: 0.3 })}>
      With unequal classes
    </button>, where one is more common, poor captions do lower the accuracy.
  </p>
{:else if chart.kind === KINDS.accuracy && isTrained && address.reading.texts.prior !== "0.5" && address.reading.texts.pooling !== "density" && address.reading.abilities.has_planes && chart.others.length === 0}
  <p class="remark">
    <b>The zero-shot rule ignores how common each class is.</b> So with unequal classes, trained encoders
    can be more or less accurate than the indirect predictor.
  </p>
{:else if isTrained && beatsIndirect}
  <p class="remark">
    <b>A trained model can beat the indirect predictor.</b> Its encoders can give more weight to a weak
    pattern that happens to reveal the label. No model can beat the direct predictor.
  </p>
{:else if chart.kind === KINDS.alignment && address.reading.abilities.has_planes}
  <p class="remark">
    <b>Even an untrained encoder scores above 0 here.</b> The strongest patterns are smooth functions,
    and so is a random encoder. Compare the objectives with each other, and not with 0.
  </p>
{:else if chart.series.includes("mse_bound")}
  <p class="remark">
    <b>No amount of data removes this error.</b> Theorem 1 gives an upper bound with two terms. One is
    prompt bias. The other is residual dependence, which is what an image reveals about its label beyond
    what its caption says.
  </p>
{:else if chart.series.includes("residual_dependence_as_published")}
  <details class="remark">
    <summary>{chart.series.length > 1 ? "Why are there two lines?" : "About this line"}</summary>
    The values in the paper’s figure do not follow the paper’s definition. The definition averages over
    p(image | caption) × p(label | caption). The figure’s values instead match an average over p(image,
    label | caption).
    {#if isAgainstTheta && isPapersWorld}That is why only the figure has a bump near θ = 0.26.{/if}
  </details>
{/if}

<style>
  .remark {
    margin-top: auto;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
    color: var(--muted);
    font-size: 0.84rem;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.5rem;
    padding: 0;
    list-style: none;
  }

  b {
    color: var(--ink);
  }
</style>
