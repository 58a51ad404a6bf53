<!-- @component The buttons that save the results: the report as a page, the predictions, and the best prompts. -->
<script lang="ts">
  import { csv, save } from "../../draw/download.js";
  import Icon from "../../shell/Icon.svelte";
  import { getApp } from "../../state/app.js";
  import { messageOf } from "../../words.js";
  import type { Analysis } from "./analysis.svelte.js";
  import type { Shown, Thumbnail } from "./galleries.js";

  interface Props {
    analysis: Analysis;
    shown: Shown;
    /** The element that holds the charts. */
    root: HTMLElement | undefined;
    thumbnail?: Thumbnail | undefined;
  }

  const { analysis, shown, root, thumbnail }: Props = $props();
  const { theme } = getApp();
  let isSaving = $state(false);
  let error = $state<string>();
  const isBlocked = $derived(isSaving || !analysis.json);

  async function attempt(name: string, make: () => Promise<Blob>): Promise<void> {
    if (isBlocked) return;
    [isSaving, error] = [true, undefined];
    try {
      save(name, await make());
    } catch (cause) {
      error = `The file ${name} could not be made (${messageOf(cause)}).`;
    }
    isSaving = false;
  }

  async function page(): Promise<Blob> {
    const { savedPage } = await import("./saved-page.js");
    return savedPage(shown, root as HTMLElement, theme.palette, thumbnail);
  }

  const predictions = async (): Promise<Blob> => csv(await analysis.evaluator.predictionsCsv());
  const prompts = async (): Promise<Blob> =>
    new Blob([(await analysis.evaluator.chosenPrompts()) ?? ""], { type: "application/json" });
</script>

<div class="row" role="group" aria-label="Save the results">
  <button class="primary" aria-disabled={isBlocked} onclick={() => attempt("report.html", page)}>
    <Icon name="download" /> Report for a colleague (HTML)
  </button>
  <button aria-disabled={isBlocked} onclick={() => attempt("predictions.csv", predictions)}>
    <Icon name="download" /> Predictions (CSV)
  </button>
  {#if shown.report.outlook?.chosen_prompts}
    <button aria-disabled={isBlocked} onclick={() => attempt("best-prompts.json", prompts)}>
      <Icon name="download" /> Best prompts and class vectors
    </button>
  {/if}
  {#if error}<p class="problem" role="alert">{error}</p>{/if}
</div>

<style>
  div {
    gap: 0.4rem;
  }
</style>
