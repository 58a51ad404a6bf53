<!-- @component How the work is going, with the button that stops it, resumes it or saves its report. -->
<script lang="ts">
  import type { Stage } from "zeroshot-lab/embeddings";
  import { save } from "../../draw/download.js";
  import type { Analysis } from "./analysis.svelte.js";

  interface Props {
    analysis: Analysis;
    /** What the work is waiting for, if it cannot start. */
    waiting?: string | undefined;
    onrun: () => void;
  }

  const { analysis, waiting, onrun }: Props = $props();
  const STAGES: Record<Stage, string> = {
    read: "1 of 4: reading",
    score: "2 of 4: scoring",
    varyPrompts: "3 of 4: varying the prompts",
    probe: "4 of 4: learning from labels",
  };
  const { progress, json, error, isStopped } = $derived(analysis);
  const status = $derived.by(() => {
    if (progress) return `Step ${STAGES[progress.stage]}`;
    if (json) return "Done";
    return error ? "Refused" : isStopped ? "Stopped" : "Scored so far";
  });

  function act(): void {
    if (progress) analysis.cancel();
    else if (json) save("report.json", new Blob([json], { type: "application/json" }));
    else onrun();
  }
</script>

<div class="row last">
  <b role="status" data-testid="evaluation">{waiting ?? status}</b>
  <progress aria-label="This step’s progress" value={progress?.share ?? (json ? 1 : 0)}></progress>
  {#if !waiting}
    <!-- It is one button, so that the focus stays as its job changes. -->
    <button onclick={act}>{progress ? "Cancel" : json ? "Save the report" : "Run again"}</button>
  {/if}
</div>

<style>
  progress {
    flex: 1;
    width: 3rem;
  }
</style>
