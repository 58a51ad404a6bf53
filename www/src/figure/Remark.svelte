<!-- @component What to take from a chart, and where the paper's account and its definitions part. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";
  import type { Chart } from "./chart.js";

  const { chart }: { chart: Chart } = $props();
  const { address } = getApp();
  const isAgainstTheta = $derived(chart.axes[0]?.name === "theta");
  const isPapersWorld = $derived(
    address.reading.departures.every(([, stage]) => stage !== "world" && stage !== "prompts"),
  );
  const isTrained = $derived(chart.series.some((name) => /^(clip|vicreg)_/.test(name)));
  const diverged = $derived(
    chart.lines.flatMap((line) => line.points).reduce((sum, point) => sum + point.diverged, 0),
  );
</script>

{#if diverged > 0}
  <p class="problem">
    {counted(diverged, "run")} diverged, and no mean includes {diverged === 1 ? "it" : "them"}. Try
    a smaller <code>learning_rate</code>.
  </p>
{/if}

{#if chart.series.includes("indirect_accuracy") && isAgainstTheta && isPapersWorld}
  <p class="remark">
    <b>Poor captions do not mean chance.</b> Even at θ = 0 the classes’ captions differ in spread,
    so the indirect route still ranks images rightly. The theorem is about the error, not accuracy.
    <button class="inline" onclick={() => address.edit({ prior: 0.3 })}>
      With unequal classes
    </button>, accuracy suffers too.
  </p>
{:else if chart.topic === "accuracy" && isTrained && address.reading.texts.prior !== "0.5" && !address.isFinite && chart.others.length === 0}
  <p class="remark">
    <b>The zero-shot rule ignores how common each class is.</b> So with unequal classes, trained encoders
    can fall on either side of the indirect route.
  </p>
{:else if chart.series.includes("mse_bound")}
  <p class="remark">
    <b>No amount of data removes this error.</b> Theorem 1 bounds it by prompt bias and by residual dependence,
    which vanishes when the caption says all that the image knows of the label.
  </p>
{:else if chart.series.includes("residual_dependence_as_published")}
  <p class="remark">
    <b>The paper’s figure and its definition part.</b> The figure’s values match an average under
    the joint law, and the definition averages under the product law. {#if isAgainstTheta && isPapersWorld}Only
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

  b {
    color: var(--ink);
  }
</style>
