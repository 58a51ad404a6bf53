<!--
  @component The accuracy of the direct predictor, the indirect one and a trained model, and on request
  of the other predictors. The neighbouring panels draw the predictor that is chosen here.
-->
<script lang="ts">
  import type { Estimate, Objective, Pooling } from "zeroshot-lab";
  import { OBJECTIVES, type Key, predictorKey } from "../draw/keys.js";
  import Swatch from "../draw/Swatch.svelte";
  import { canPoolByDensity } from "../figure/series.js";
  import Choice from "../shell/Choice.svelte";
  import { getApp } from "../state/app.js";
  import type { Results } from "../state/results.svelte.js";
  import { briefEstimate, counted, estimate, percent } from "../words.js";

  const { results }: { results: Results } = $props();
  const { lab, address, panels, theme } = getApp();
  const id = $props.id();
  const EXACT = [
    ["direct", "knows the labels, and is the best possible"],
    ["indirect", "goes through captions, with unlimited data"],
    ["density", "adds up how well each prompt fits the image"],
    ["rule", "averages that fit over each class’s prompts"],
  ] as const;
  const POOLINGS: Record<Pooling, string> = {
    mean: "averages the embeddings of each class’s prompts",
    "unit-mean": "scales that average to length 1",
    density: "adds up how well each prompt fits the image",
  };

  const { live, classes } = $derived(address.reading);
  const { exact, trial } = $derived(results);
  const errors = $derived({ indirect: exact.value?.mse, density: exact.value?.density_mse });
  const tops = $derived(new Set([1, 2, 3, 4, 5].filter((k) => k < classes).concat(live.top_k)));

  let wantsAll = $state(false);
  /** The chosen predictor is always among those that are listed. */
  const needsAll = $derived(live.predictor === "density" || live.predictor === "rule");
  const showsAll = $derived(wantsAll || needsAll);
  const trained = $derived(
    trial.value?.accuracies.filter(([pooling]) => showsAll || pooling === live.pooling) ?? [],
  );

  /** The figure shares the pooling, so it leaves out the series that cannot use this one. */
  function chooseTrained(pooling: Pooling): void {
    const from = live.predictor === "trained" ? live.pooling : live.predictor;
    wantsAll = showsAll;
    address.move(id, from, pooling, ({ texts }) => {
      const series = (texts.series ?? "")
        .split(",")
        .filter((name) => pooling !== "density" || canPoolByDensity(name));
      address.show({
        predictor: "trained",
        pooling,
        series: series.join() || `${live.objective}_accuracy`,
      });
    });
  }

  function setObjective(objective: Objective): void {
    const losesPooling = live.pooling === "density" && !canPoolByDensity(`${objective}_accuracy`);
    address.show(losesPooling ? { objective, pooling: "mean" } : { objective });
  }

  function accuracy(found: Estimate | undefined): string {
    if (!found) return "…";
    return (
      percent(found.value, 1) +
      (found.standard_error ? ` ± ${(100 * found.standard_error).toFixed(1)}` : "")
    );
  }
</script>

{#snippet name(key: Key, meaning: string, choose: (() => void) | undefined, checked: boolean)}
  <th scope="row">
    <label class="toggle">
      <input
        type="radio"
        name={id}
        class={{ absent: !choose }}
        disabled={!choose}
        {checked}
        onchange={choose}
      />
      <Swatch {key} /><b>{key.label}</b>
    </label>
    <span class="note">{meaning}</span>
  </th>
{/snippet}

<section class="card" aria-labelledby={id} {@attach panels.mark("Accuracies")}>
  <header>
    <h3 {id}>Accuracy of each predictor</h3>
    {#if tops.size > 1}
      <Choice
        label="How many guesses count"
        options={Object.fromEntries([...tops].map((k) => [k, `Top ${k}`]))}
        value={String(live.top_k)}
        onchoose={(top_k) => address.show({ top_k })}
      />
    {/if}
  </header>
  <table>
    <thead class="note">
      <tr><th>Predictor</th><th>Error</th><th>Accuracy</th></tr>
    </thead>
    <tbody class={{ stale: exact.isStale }}>
      {#each EXACT.slice(0, showsAll ? undefined : 2) as [predictor, meaning] (predictor)}
        <tr>
          {@render name(
            predictorKey(predictor, theme.palette),
            meaning,
            predictor === "direct"
              ? undefined
              : () => {
                  wantsAll = showsAll;
                  address.show({ predictor });
                },
            live.predictor === predictor,
          )}
          <td>
            {predictor === "indirect" || predictor === "density"
              ? briefEstimate(errors[predictor])
              : ""}
          </td>
          <td><b>{accuracy(exact.value?.[`${predictor}_accuracy`])}</b></td>
        </tr>
      {/each}
    </tbody>
    <tbody class={{ stale: trial.isStale }}>
      {#if showsAll}
        <tr class="note">
          <td colspan="3" class="trained">
            <Choice
              label="Objective"
              options={OBJECTIVES}
              value={live.objective}
              onchoose={setObjective}
            />
            Pooling turns a class’s prompts into one score.
          </td>
        </tr>
      {/if}
      {#each trained as [pooling, value] (pooling)}
        {const key = $derived(predictorKey(live.objective, theme.palette))}
        <tr>
          {@render name(
            showsAll ? { ...key, label: `${pooling} pooling` } : key,
            showsAll ? POOLINGS[pooling] : "is a small model that was trained on this page",
            () => chooseTrained(pooling),
            live.predictor === "trained" && live.pooling === pooling,
          )}
          <td></td>
          <td><b>{Number.isNaN(value) ? "diverged" : percent(value, 1)}</b></td>
        </tr>
      {/each}
    </tbody>
  </table>
  <div class="row note">
    {#if results.isWaiting}
      <button onclick={() => results.train()}>Train</button>
    {:else}
      <p>
        Training runs differ.
        <button class="inline" onclick={() => address.edit({ live_seed: lab.freshSeed() })}>
          Train again
        </button>
      </p>
    {/if}
    {#if !needsAll}
      <button class="inline more" aria-expanded={wantsAll} onclick={() => (wantsAll = !wantsAll)}>
        {wantsAll ? "Show fewer predictors" : "Show more predictors"}
      </button>
    {/if}
  </div>
  {#if classes > 2 && live.embedding_dim <= 2}
    <p class="note">
      An embedding of {counted(live.embedding_dim, "number")} is narrow for {classes} classes.
      <button class="inline" onclick={() => address.show({ embedding_dim: 4 })}>Use 4</button>
    </p>
  {/if}
  {#each Object.entries(errors) as [predictor, error] (predictor)}
    {#if error?.withheld}<p class="note">The {predictor} error is {estimate(error)}.</p>{/if}
  {/each}
  {#if trial.error}<p class="problem">{trial.error}</p>{/if}
  {#if showsAll}
    <p class="note">
      The density predictor equals the indirect one if the prompts are distributed like the
      pre-training captions. Here the mismatch between them is <b
        class="number"
        data-testid="caption_mismatch"
      >
        {estimate(exact.value?.caption_mismatch)}
      </b>{#if exact.value?.caption_mismatch.value === Infinity}, because some prompts almost never
        occur as captions{/if}. The total variation distance between pre-training images and test
      images is
      <b class="number">{estimate(exact.value?.total_variation)}</b>.
    </p>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.3rem;
  }

  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.3rem;
  }

  table {
    border-collapse: collapse;
  }

  tr {
    border-bottom: 1px solid var(--line);
  }

  th,
  td {
    padding: 0.3rem 0 0.3rem 0.6rem;
    font-variant-numeric: tabular-nums;
    font-weight: 400;
    text-align: right;
  }

  th:first-child,
  .trained {
    padding-left: 0;
    text-align: left;
  }

  .trained {
    padding-block: 0.6rem 0.25rem;
  }

  .trained :global([role="group"]) {
    margin-right: 0.4rem;
    color: var(--ink);
  }

  label {
    margin-right: 0.3rem;
    vertical-align: middle;
  }

  .absent {
    visibility: hidden;
  }

  .more {
    margin-left: auto;
  }

  .row button {
    min-height: 1.5rem;
  }

  p b {
    color: var(--ink);
  }

  @media (width < 38rem) {
    th .note {
      display: block;
      margin-left: 1.2rem;
    }
  }
</style>
