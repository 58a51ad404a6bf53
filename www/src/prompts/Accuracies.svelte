<!-- @component Each predictor's accuracy. The neighbouring panels draw the predictor chosen here. -->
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
    ["direct", "the best possible predictor"],
    ["indirect", "the mean vote of an image’s captions"],
    ["density", "sums how well each prompt fits the image"],
    ["rule", "averages that fit within each class"],
  ] as const;
  const POOLINGS: Record<Pooling, string> = {
    mean: "uses the mean of the prompts’ embeddings",
    "unit-mean": "uses that mean, scaled to length 1",
    density: "sums each prompt’s fit",
  };

  const { live, classes } = $derived(address.reading);
  const { exact, trial } = $derived(results);
  const errors = $derived({ indirect: exact.value?.mse, density: exact.value?.density_mse });
  const tops = $derived(new Set([1, 2, 3, 4, 5].filter((k) => k < classes).concat(live.top_k)));

  /** The figure shares the pooling, so it leaves out the series that cannot use this one. */
  function chooseTrained(pooling: Pooling): void {
    const from = live.predictor === "trained" ? live.pooling : live.predictor;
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
        label="How many names count"
        options={Object.fromEntries([...tops].map((k) => [k, `Top ${k}`]))}
        value={String(live.top_k)}
        onchoose={(top_k) => address.show({ top_k })}
      />
    {/if}
  </header>
  <table>
    <thead class="note">
      <tr><th>With unlimited data</th><th>error</th><th>accuracy</th></tr>
    </thead>
    <tbody class={{ stale: exact.isStale }}>
      {#each EXACT as [predictor, meaning] (predictor)}
        <tr>
          {@render name(
            predictorKey(predictor, theme.palette),
            meaning,
            predictor === "direct" ? undefined : () => address.show({ predictor }),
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
      <tr class="note">
        <td colspan="3" class="trained">
          <Choice
            label="Objective"
            options={OBJECTIVES}
            value={live.objective}
            onchoose={setObjective}
          />
          {#if results.isWaiting}<button onclick={() => results.train()}>Train</button>
          {:else}This is one training run, and runs differ: <button
              class="inline"
              onclick={() => address.edit({ live_seed: lab.freshSeed() })}
            >
              try another
            </button>{/if}
        </td>
      </tr>
      {#each trial.value?.accuracies ?? [] as [pooling, value] (pooling)}
        <tr>
          {@render name(
            { ...predictorKey(live.objective, theme.palette), label: `${pooling} pooling` },
            POOLINGS[pooling],
            () => chooseTrained(pooling),
            live.predictor === "trained" && live.pooling === pooling,
          )}
          <td></td>
          <td><b>{Number.isNaN(value) ? "diverged" : percent(value, 1)}</b></td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if classes > 2 && live.embedding_dim <= 2}
    <p class="note">
      These embeddings have {counted(live.embedding_dim, "coordinate")}, which is few for {classes} classes.
      <button class="inline" onclick={() => address.show({ embedding_dim: 4 })}>Use 4</button>
    </p>
  {/if}
  {#each Object.entries(errors) as [predictor, error] (predictor)}
    {#if error?.withheld}<p class="note">The {predictor} error is {estimate(error)}.</p>{/if}
  {/each}
  {#if trial.error}<p class="problem">{trial.error}</p>{/if}
  <p class="note">
    The density predictor equals the indirect one if prompts are distributed like the pre-training
    captions. Here their mismatch is <b class="number" data-testid="caption_mismatch">
      {estimate(exact.value?.caption_mismatch)}
    </b>{#if exact.value?.caption_mismatch.value === Infinity}, because some prompts almost never
      occur as captions{/if}. The pre-training images differ from the test images by
    <b class="number">{estimate(exact.value?.total_variation)}</b> in total variation.
  </p>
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
    padding: 0.15rem 0 0.15rem 0.6rem;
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

  p:last-child {
    margin-top: auto;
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
