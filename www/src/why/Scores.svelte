<!-- @component The gap between the predictors over all images, and each predictor's accuracy. -->
<script lang="ts">
  import type { Estimate, Population, Snapshot } from "zeroshot-lab";
  import { type Key, predictorKey } from "../draw/keys.js";
  import Swatch from "../draw/Swatch.svelte";
  import Explained from "../shell/Explained.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { fixed, percent } from "../words.js";

  const {
    exact,
    snapshot,
  }: { exact: Answer<Population | undefined>; snapshot: Snapshot | undefined } = $props();
  const { address, panels, theme } = getApp();
  const live = $derived(address.reading.live);
  const gap = $derived(exact.value?.root_mse);
  const progress = $derived.by(() => {
    if (!snapshot) return "";
    if (Number.isNaN(snapshot.accuracy)) return "diverged";
    if (snapshot.step === 0) return "untrained";
    return snapshot.done ? "trained here" : "partly trained";
  });
  /** The share that the checkbox returns to. */
  let unequalPrior = 0.3;

  function setUnequal(isUnequal: boolean): void {
    if (!isUnequal) unequalPrior = live.prior;
    address.edit({ prior: isUnequal ? unequalPrior : 0.5 });
  }

  function source({ value, standard_error }: Estimate): string {
    if (Number.isNaN(value)) return "cannot be estimated";
    return standard_error === null ? "exact" : `estimated ±${(100 * standard_error).toFixed(2)}`;
  }
</script>

{#snippet score(key: Key, value: number | undefined, from: string)}
  <tr>
    <th scope="row" style:color={key.colour}><Swatch {key} />{key.label}</th>
    <td class="note">{from}</td>
    <td class="number">
      <b>{value === undefined ? "…" : Number.isNaN(value) ? "–" : percent(value, 1)}</b>
    </td>
  </tr>
{/snippet}

<div class={{ stale: exact.isStale }} aria-busy={exact.isStale} {@attach panels.mark("The gap")}>
  <p>The probabilities typically differ by</p>
  <p class="gap">
    <output class="number" aria-label="The gap between the predictors">
      {gap ? fixed(100 * gap.value, 1) : "…"}
    </output>
    percentage points
  </p>
  <p class="note"><Explained text="√mse" /> over all images{gap ? `, ${source(gap)}` : ""}</p>
  {#if exact.error}<p class="problem">{exact.error}</p>{/if}
  <table>
    <caption class="note">{live.top_k > 1 ? `Top-${live.top_k} accuracy` : "Accuracy"}</caption>
    <tbody>
      {#each ["direct", "indirect"] as const as route (route)}
        {const accuracy = $derived(exact.value?.[`${route}_accuracy`])}
        {@render score(
          predictorKey(route, theme.palette),
          accuracy?.value,
          accuracy ? source(accuracy) : "",
        )}
      {/each}
      {@render score(predictorKey(live.objective, theme.palette), snapshot?.accuracy, progress)}
    </tbody>
  </table>
  <p class="note">
    Accuracy depends only on which {live.top_k > 1 ? "classes are" : "class is"} likeliest, so it can
    hide this gap.
  </p>
  <label class="toggle">
    <input
      type="checkbox"
      checked={live.prior !== 0.5}
      disabled={address.reading.swept.includes("prior")}
      onchange={(event) => setUnequal(event.currentTarget.checked)}
    />
    Make one class more common
    {#if live.prior !== 0.5 && live.classes === 2}<span class="note">
        ({percent(live.prior)} dogs)
      </span>{/if}
  </label>
</div>

<style>
  .gap {
    color: var(--indirect);
    font-weight: 600;
  }

  output {
    font-size: 2.3rem;
    font-weight: 700;
    letter-spacing: -0.03em;
    line-height: 1.15;
  }

  table {
    width: 100%;
    margin: 0.5rem 0 0.3rem;
    border-collapse: collapse;
  }

  caption {
    text-align: left;
  }

  tr {
    border-top: 1px solid var(--line);
  }

  th {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.2rem 0;
    font-weight: 600;
  }

  td {
    text-align: right;
  }
</style>
