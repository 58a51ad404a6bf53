<!-- @component What the files were taken to be, how prompts are drawn, and how the work is going. -->
<script lang="ts">
  import type { Kind, Stage } from "zeroshot-lab/embeddings";
  import { save } from "../../draw/download.js";
  import { getApp } from "../../state/app.js";
  import { clipped, counted } from "../../words.js";
  import type { Desk } from "./desk.svelte.js";
  import { KINDS, missing, setsOf } from "./parts.js";

  const { desk, seed }: { desk: Desk; seed: number } = $props();
  const { lab, address } = getApp();
  const SHOWN_CLASSES = 12;
  const STAGES: Record<Stage, string> = {
    read: "1 of 4: reading",
    score: "2 of 4: scoring",
    varyPrompts: "3 of 4: drawing prompts",
    probe: "4 of 4: fitting probes",
  };

  const understood = $derived(desk.report?.understood);
  const inputs = $derived(desk.inputs);
  const status = $derived.by(() => {
    if (desk.chore) return desk.chore;
    if (desk.progress) return `Step ${STAGES[desk.progress.stage]}`;
    if (!inputs) return `Still needed: ${missing(desk.parts).join(", ")}`;
    return desk.json ? "Done" : desk.error ? "Refused" : "Stopped";
  });

  function saveReport(): void {
    save("report.json", new Blob([desk.json ?? ""], { type: "application/json" }));
  }
</script>

<section class="card" aria-label="What was understood">
  <h3>What was understood</h3>
  {#if understood}
    {const { images, width, classes } = $derived(understood)}
    <p data-testid="understood">
      <b>{counted(images, "image")}</b> of {width} numbers each, in
      <b>{classes.length.toLocaleString("en")} classes</b>:
      {classes
        .slice(0, SHOWN_CLASSES)
        .map((name) => clipped(name, 30))
        .join(", ")}{classes.length > SHOWN_CLASSES ? ", …" : "."}
    </p>
  {:else if desk.error}
    <p class="problem" role="alert">{desk.error}</p>
  {:else if !inputs}
    <p>Add what is still needed, or say which part an array plays.</p>
  {/if}
  {#if understood && desk.error}<p class="problem" role="alert">{desk.error}</p>{/if}
  {#each inputs ? setsOf(desk.parts) : [] as set, at (set)}
    {const found = $derived(understood?.sets[at])}
    <div class="row set">
      <span>
        <b>Set {at + 1}</b>{#if found}, {found.name}: {found.fewest < found.most
            ? `${found.fewest} to `
            : ""}{counted(found.most, "prompt")} a class{/if}
      </span>
      <select
        aria-label="The kind of set {at + 1}"
        value={inputs?.sets[at]?.kind ?? found?.kind ?? "templates"}
        onchange={(event) =>
          (desk.kinds = { ...desk.kinds, [set]: event.currentTarget.value as Kind })}
      >
        {#each Object.entries(KINDS) as [kind, words] (kind)}<option value={kind}>
            {words}
          </option>{/each}
      </select>
    </div>
  {/each}
  {#if inputs}
    <p class="note">
      One draw of templates serves all classes. Prompts that were written for each class (Figure 4)
      and real captions (Figure 3) are drawn class by class.
    </p>
  {/if}
  {#each understood?.notes ?? [] as note, position (position)}<p class="remark">{note}</p>{/each}
  <div class="row last">
    <b role="status" data-testid="evaluation">{status}</b>
    <progress aria-label="This step’s progress" value={desk.progress?.share ?? (desk.json ? 1 : 0)}
    ></progress>
    {#if inputs}
      <!-- One button, so that the focus stays as its job changes. -->
      <button
        class={{ primary: !desk.progress }}
        onclick={() => (desk.progress ? desk.cancel() : desk.json ? saveReport() : desk.run(seed))}
      >
        {desk.progress ? "Cancel" : desk.json ? "Save the report" : "Run again"}
      </button>
    {/if}
  </div>
  {#if inputs}
    <div class="row note">
      <label>
        Draws of prompts
        <select bind:value={desk.draws}>
          {#each [10, 30, 100] as draws (draws)}<option value={draws}>{draws}</option>{/each}
        </select>
      </label>
      <span>
        Seed {seed}.
        <button class="inline" onclick={() => address.edit({ seed: lab.freshSeed() })}>
          Take another
        </button>
      </span>
      <span>A link to this page needs these files.</span>
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 0.4rem;
    overflow-wrap: anywhere;
  }

  h3 {
    padding: 0.3rem 0 0.1rem;
  }

  .set {
    justify-content: space-between;
  }

  .remark {
    padding-left: 0.7rem;
    border-left: 3px solid var(--edge);
    font-size: 0.84rem;
  }

  select {
    color: var(--ink);
  }

  progress {
    flex: 1;
    width: 3rem;
  }
</style>
