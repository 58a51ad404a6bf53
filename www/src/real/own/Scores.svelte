<!-- @component Each set's accuracy beside the probe's, and what that suggests. -->
<script lang="ts">
  import type { Accuracy, Report, Suggestion } from "zeroshot-lab/embeddings";
  import type { Key } from "../../draw/keys.js";
  import Swatch from "../../draw/Swatch.svelte";
  import { getApp } from "../../state/app.js";
  import { percent } from "../../words.js";
  import { probeKey, setKey } from "./looks.js";

  const { report }: { report: Report } = $props();
  const { theme } = getApp();
  const SUGGESTIONS: Record<Suggestion, string> = {
    "more-prompts": "try more prompts",
    "other-prompts": "try other prompts",
    neither: "neither more prompts nor others",
    inconclusive: "no advice, as the evidence is too weak",
  };
  const hasTop5 = $derived(report.sets[0]?.top5 !== undefined);
</script>

{#snippet row(key: Key, { top1, standard_error, top5, mean_per_class_recall }: Accuracy)}
  <tr>
    <th scope="row"><span><Swatch {key} />{key.label}</span></th>
    <td>
      <b>{percent(top1, 1)}</b> <span class="note">±&nbsp;{(100 * standard_error).toFixed(1)}</span>
    </td>
    {#if top5 !== undefined}<td>{percent(top5, 1)}</td>{/if}
    <td>{percent(mean_per_class_recall, 1)}</td>
  </tr>
{/snippet}

<section class="card" aria-label="Accuracy with all the prompts">
  <h3>Accuracy with all the prompts</h3>
  <table class="number">
    <thead class="note">
      <tr>
        <th scope="col">Classifier</th>
        <th scope="col">Top-1</th>
        {#if hasTop5}<th scope="col">Top-5</th>{/if}
        <th scope="col">Mean recall</th>
      </tr>
    </thead>
    <tbody>
      {#each report.sets as set, at (at)}{@render row(
          { ...setKey(theme.palette, at, set.name), label: set.name },
          set,
        )}{/each}
      {#if report.probe}{@render row(probeKey(theme.palette), report.probe)}{/if}
    </tbody>
  </table>
  {#each report.sets as { name, hint, advice }, at (at)}
    {#if hint}
      <p class="problem" role="alert"><b>{name}:</b> {hint}</p>
    {:else if advice}
      <p class="advice" style:border-color={setKey(theme.palette, at, name).colour}>
        <b>{name}: {SUGGESTIONS[advice.suggests]}.</b>
        {advice.reason}
      </p>
    {/if}
  {/each}
  <p class="note last">
    Everything is measured on your images, ± one standard error, so none of it is a population
    value. The probe learns from labels and is tested on held-out images. It only stands in for the
    direct predictor.
  </p>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
  }

  table {
    border-collapse: collapse;
  }

  th,
  td {
    padding: 0.25rem 0 0.25rem 0.5rem;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: right;
  }

  th:first-child {
    padding-left: 0;
    text-align: left;
  }

  th span {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    overflow-wrap: anywhere;
  }

  .advice {
    padding-left: 0.7rem;
    border-left: 3px solid;
    font-size: 0.84rem;
    overflow-wrap: anywhere;
  }
</style>
