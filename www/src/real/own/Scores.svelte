<!-- @component Each set's accuracy beside the probe's. -->
<script lang="ts">
  import type { Accuracy, Report } from "zeroshot-lab/embeddings";
  import type { Key } from "../../draw/keys.js";
  import Swatch from "../../draw/Swatch.svelte";
  import { getApp } from "../../state/app.js";
  import { percent } from "../../words.js";
  import { probeKey, setKey } from "./looks.js";

  const { report }: { report: Report } = $props();
  const { theme } = getApp();
  const hasTop5 = $derived(report.sets[0]?.top5 !== undefined);
</script>

{#snippet row(
  key: Key,
  { top1, standard_error, top5, mean_per_class_recall }: Omit<Accuracy, "range">,
)}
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
  <p class="note last">
    Top-1 is the share of images that are classified correctly, ± one standard error.
    {#if hasTop5}Top-5 counts an image if its class is among the five best.{/if}
    Mean recall averages the accuracy over the classes.
    {#if report.probe}The linear probe learns from all the labels and uses no prompts.{/if}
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
</style>
