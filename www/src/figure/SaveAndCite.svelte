<!-- @component A dialog that gives the experiment as a file, a command and a citation. -->
<script lang="ts">
  import { openExperiment, saveExperiment } from "zeroshot-lab/saved";
  import { csv, save, saveWorld, withLink } from "../draw/download.js";
  import Copy from "../shell/Copy.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import OpenFile from "../shell/OpenFile.svelte";
  import { viewUrl } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";

  const { onclose }: { onclose: () => void } = $props();
  const app = getApp();
  const { lab, address, sweep } = app;

  /** Double quotes work in every shell. The characters that stay special inside them are percent-encoded. */
  const command = $derived.by(() => {
    const link = sweep.link.replaceAll(
      /["$`!\\]/g,
      (sign) => `%${sign.charCodeAt(0).toString(16)}`,
    );
    return `zslab run "${link}"${address.needsFile ? " --world world.json" : ""} > rows.csv`;
  });
  const citation = $derived(`@inproceedings{mehta2025generalization,
  title = {A Generalization Theory for Zero-Shot Prediction},
  author = {Mehta, Ronak and Harchaoui, Zaid},
  booktitle = {International Conference on Machine Learning},
  year = {2025}
}
@misc{zeroshotlab,
  title = {An experiment in {Zero-Shot Lab}},
  url = {${viewUrl(app)}}
}`);

  function saveWhole(): void {
    if (!sweep.result) return;
    const text = saveExperiment(lab, { ...sweep.result, link: sweep.link });
    save("experiment.json", new Blob([text], { type: "application/json" }));
  }

  function saveRows(): void {
    const rows =
      sweep.result?.csv
        .trim()
        .split("\n")
        .map((line) => line.split(",")) ?? [];
    save("zero-shot-lab.csv", csv(withLink(rows, viewUrl(app))));
  }
</script>

<Dialog title="Save and cite" {onclose}>
  {#snippet children(close)}
    <div class="stack">
      <div class="row">
        <button class="primary" disabled={!sweep.result} onclick={saveWhole}>
          Save the experiment
        </button>
        <button disabled={!sweep.result} onclick={saveRows}>All rows as CSV</button>
        <OpenFile
          label="Open a saved one"
          onopen={(file) => {
            const result = openExperiment(lab, file);
            close();
            sweep.open(result);
          }}
        />
      </div>
      <p class="note">
        {sweep.result
          ? "A saved experiment holds its settings and its results, so nothing is computed when you open it."
          : "You can save the experiment once it has finished."}
      </p>
      <h3>Run it from the command line</h3>
      <Copy label="Command" text={command} />
      {#if address.needsFile}
        <p>
          <button class="inline" onclick={() => saveWorld(lab, address.reading.link)}>
            Save the world
          </button> in the folder where you run the command.
        </p>
      {/if}
      <h3>Cite the paper, and this experiment</h3>
      <Copy label="Citation" text={citation} rows={6} />
    </div>
  {/snippet}
</Dialog>

<style>
  .row {
    gap: 0.3rem;
  }
</style>
