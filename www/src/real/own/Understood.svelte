<!-- @component What the files were taken to be, how prompts are drawn, and how the work is going. -->
<script lang="ts">
  import type { Input, Kind, Stage } from "zeroshot-lab/embeddings";
  import { save } from "../../draw/download.js";
  import { getApp } from "../../state/app.js";
  import { clipped, counted } from "../../words.js";
  import type { OwnEvaluation } from "./evaluation.svelte.js";
  import { KINDS, missingRoles } from "./parts.js";

  const { own, seed }: { own: OwnEvaluation; seed: number } = $props();
  const { lab, address } = getApp();
  const SHOWN_CLASSES = 12;
  const STAGES: Record<Stage, string> = {
    read: "1 of 4: reading",
    score: "2 of 4: scoring",
    varyPrompts: "3 of 4: drawing prompts",
    probe: "4 of 4: fitting probes",
  };

  const understood = $derived(own.report?.understood);
  const inputs = $derived(own.inputs);
  const status = $derived.by(() => {
    if (own.preparing) return own.preparing;
    if (own.progress) return `Step ${STAGES[own.progress.stage]}`;
    if (own.question) return "Waiting for your answer";
    if (!inputs) return `Still needed: ${missingRoles(own.parts).join(", ")}`;
    return own.json ? "Done" : own.error ? "Refused" : "Stopped";
  });

  /** The arrays that were read. Shards and templates that were read alike share one line. */
  const readings = $derived.by(() => {
    const lines: (Input & { others: number })[] = [];
    for (const input of understood?.inputs ?? []) {
      const last = lines.at(-1);
      if (last?.role === input.role && last.details.join() === input.details.join()) last.others++;
      else lines.push({ ...input, others: 0 });
    }
    return lines;
  });

  function saveReport(): void {
    save("report.json", new Blob([own.json ?? ""], { type: "application/json" }));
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
    {#if readings.length > 0}
      <ul aria-label="Rows and columns">
        {#each readings as { role, name, others, details }, position (position)}
          <li>
            <b>{role}:</b>
            {name}{others > 0 ? ` and ${others} more` : ""}.
            <span class="note">{details.join(" ")}</span>
          </li>
        {/each}
      </ul>
    {/if}
  {:else if !inputs && !own.question}
    <p>Add what is still needed, or choose a role for an array.</p>
  {/if}
  {#each understood?.notes ?? [] as note, position (position)}<p class="remark">{note}</p>{/each}
  {#each own.answered as { question, answer }, position (position)}
    <p class="remark">
      You chose: {question.readings.find((reading) => reading.answer === answer)?.text}.
      <button class="inline" onclick={() => own.reconsider(position)}>Choose again</button>
    </p>
  {/each}
  {#each inputs ? own.sets : [] as set, at (set)}
    {const found = $derived(understood?.sets[at])}
    <div class="row set">
      <label>
        <b>Set {at + 1}</b>
        <input
          type="text"
          aria-label="The name of set {at + 1}"
          maxlength="200"
          value={own.setOptions[set]?.name ?? found?.name ?? ""}
          onchange={(event) => own.changeSet(set, { name: event.currentTarget.value.trim() })}
        />
      </label>
      <select
        aria-label="The kind of set {at + 1}"
        value={inputs?.sets[at]?.kind ?? found?.kind ?? "templates"}
        onchange={(event) => own.changeSet(set, { kind: event.currentTarget.value as Kind })}
      >
        {#each Object.entries(KINDS) as [kind, words] (kind)}<option value={kind}>
            {words}
          </option>{/each}
      </select>
      <span class="note count">
        {#if found}{found.fewest < found.most ? `${found.fewest} to ` : ""}{counted(
            found.most,
            "prompt",
          )} a class{/if}
      </span>
    </div>
  {/each}
  {#if inputs}
    <p class="note">
      One draw of templates serves all classes. Prompts that were written for each class (Figure 4)
      and real captions (Figure 3) are drawn class by class.
    </p>
  {/if}
  <div class="row last">
    <b role="status" data-testid="evaluation">{status}</b>
    <progress aria-label="This step’s progress" value={own.progress?.share ?? (own.json ? 1 : 0)}
    ></progress>
    {#if inputs && !own.question && !own.preparing}
      <!-- It is one button, so that the focus stays as its job changes. -->
      <button
        class={{ primary: !own.progress }}
        onclick={() => (own.progress ? own.cancel() : own.json ? saveReport() : own.run())}
      >
        {own.progress ? "Cancel" : own.json ? "Save the report" : "Run again"}
      </button>
    {/if}
  </div>
  {#if inputs}
    <div class="row note">
      <label>
        Draws of prompts
        <select bind:value={own.draws}>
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

  ul {
    padding: 0;
    font-size: 0.84rem;
    list-style: none;
  }

  li b {
    display: inline-block;
  }

  li b::first-letter {
    text-transform: uppercase;
  }

  .set {
    gap: 0.2rem 0.5rem;
  }

  .set label {
    display: flex;
    flex: 1 1 12rem;
    align-items: center;
    gap: 0.5rem;
    white-space: nowrap;
  }

  input {
    flex: 1;
    width: 4rem;
  }

  .count {
    min-width: 7.5rem;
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
