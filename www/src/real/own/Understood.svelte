<!-- @component What the files were taken to be, how prompts are drawn, and how the work is going. -->
<script lang="ts">
  import type { Input, Kind } from "zeroshot-lab/embeddings";
  import { getApp } from "../../state/app.js";
  import { clipped, counted } from "../../words.js";
  import type { OwnEvaluation } from "./evaluation.svelte.js";
  import { KINDS, missingRoles } from "./parts.js";
  import Status from "./Status.svelte";

  const { own, seed }: { own: OwnEvaluation; seed: number } = $props();
  const { lab, address } = getApp();
  const SHOWN_CLASSES = 12;

  const understood = $derived(own.analysis.report?.understood);
  const inputs = $derived(own.inputs);
  const waiting = $derived.by(() => {
    if (own.preparing) return own.preparing;
    if (own.question) return "Waiting for your answer";
    return inputs ? undefined : `Still needed: ${missingRoles(own.parts).join(", ")}`;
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
</script>

<section class="card" aria-label="How the files were read">
  <h3>How the files were read</h3>
  {#if understood}
    {const { images, unlabelled, width, classes } = $derived(understood)}
    <p data-testid="understood">
      <b>{counted(images + unlabelled, "image")}</b> of {width} numbers each, in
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
          )} per class{/if}
      </span>
    </div>
  {/each}
  {#if inputs}
    <p class="note">
      Templates are sentences that all classes share, such as “a photo of a …”. Class-conditional
      prompts were written for each class, and real captions describe other images of the class.
    </p>
  {/if}
  <Status analysis={own.analysis} {waiting} onrun={() => own.run()} />
  {#if inputs}
    <div class="row note">
      <label>
        Random draws of prompts
        <select bind:value={own.draws}>
          {#each [10, 30, 100] as draws (draws)}<option value={draws}>{draws}</option>{/each}
        </select>
      </label>
      <span>
        Seed {seed}.
        <button class="inline" onclick={() => address.edit({ seed: lab.freshSeed() })}>
          Use another seed
        </button>
      </span>
      <span>A link to this page does not include these files.</span>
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
</style>
