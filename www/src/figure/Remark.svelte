<!-- @component The conclusions to draw from one of the sweep's charts, and where the paper's account differs from its definitions. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { counted, fixed } from "../words.js";
  import { isOfRates } from "./chart.js";
  import { KINDS, SERIES } from "./series.js";
  import type { SweepChart } from "./sweep-charts.js";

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
          withheld ? [`Where “${look.label}” has no value, ${withheld}.`] : [],
        ),
      ),
    ),
  );
</script>

{#each withheld as sentence (sentence)}<p class="problem">{sentence}</p>{/each}

{#if diverged > 0}
  <p class="problem">
    {counted(diverged, "run")} diverged, and no mean includes {diverged === 1 ? "it" : "them"}. Try
    a smaller <code>learning_rate</code>.
  </p>
{/if}

{#if isOfRates(chart)}
  <ul class="number" aria-label="Fitted slopes">
    {#each chart.lines as { line, look, slope }, position (position)}
      {#if slope}
        <li>
          Slope of {look.label}{line === null ? "" : ` at ${line}`}:
          <b>
            {fixed(slope.value, 2).replace("-", "−")}{slope.standard_error === null
              ? ""
              : ` ± ${slope.standard_error.toFixed(2)}`}
          </b>
        </li>
      {:else if sweep.result && (chart.axes[0]?.labels.length ?? 0) > 2}
        <li>No power law fits {look.label}{line === null ? "" : ` at ${line}`}.</li>
      {/if}
    {/each}
  </ul>
  <p class="remark">
    <b>A slope neither confirms nor refutes the theorems.</b> They bound the error by powers of N and
    of M, under assumptions of smoothness that these worlds may break. A curve also flattens where the
    other size, or a mismatch, takes over. Each ± is a standard error over seeds.
  </p>
{:else if chart.series.includes("indirect_accuracy") && isAgainstTheta && isPapersWorld}
  <p class="remark">
    <b>Poor captions do not mean chance.</b> Even at θ = 0 the classes’ captions differ in spread,
    so the indirect route still ranks the images correctly. The theorem is about the error, not
    accuracy.
    <button class="inline" onclick={() => address.edit({ prior: 0.3 })}>
      With unequal classes
    </button>, accuracy suffers too.
  </p>
{:else if chart.kind === KINDS.accuracy && isTrained && address.reading.texts.prior !== "0.5" && address.reading.texts.pooling !== "density" && address.reading.abilities.has_planes && chart.others.length === 0}
  <p class="remark">
    <b>The zero-shot rule ignores how common each class is.</b> So with unequal classes, trained encoders
    can fall on either side of the indirect route.
  </p>
{:else if isTrained && beatsIndirect}
  <p class="remark">
    <b>The indirect route is not a ceiling.</b> An encoder can give a weak pattern more weight than that
    route does, and so end above it. Only the direct route cannot be beaten.
  </p>
{:else if chart.kind === KINDS.alignment && address.reading.abilities.has_planes}
  <p class="remark">
    <b>An untrained encoder does not start at 0.</b> The leading patterns are smooth, and so is a random
    encoder. Compare the objectives with each other, and not with 0.
  </p>
{:else if chart.series.includes("mse_bound")}
  <p class="remark">
    <b>No amount of data removes this error.</b> Theorem 1 bounds it by prompt bias and by residual dependence,
    which vanishes when the caption says all that the image knows of the label.
  </p>
{:else if chart.series.includes("residual_dependence_as_published")}
  <p class="remark">
    <b>The paper’s figure differs from its definition.</b> The figure’s values match an average
    under the joint law, and the definition averages under the product law. {#if isAgainstTheta && isPapersWorld}Only
      the figure has a bump near θ = 0.26.{/if}
  </p>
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
