<!-- @component A reader's answers, to hand in. -->
<script lang="ts">
  import type { Lesson } from "zeroshot-lab/lessons";
  import { csv, save } from "../draw/download.js";
  import Dialog from "../shell/Dialog.svelte";
  import PublicAddress from "../shell/PublicAddress.svelte";
  import { getApp } from "../state/app.js";
  import type { Answers } from "./answers.svelte.js";
  import SaveReminder from "./SaveReminder.svelte";

  interface Props {
    lesson: Lesson;
    answers: Answers;
    onclear: () => void;
    onclose: () => void;
  }

  const { lesson, answers, onclear, onclose }: Props = $props();
  const { address, home } = getApp();
  const name = $derived(answers.typed("name"));
  let isClearing = $state(false);
  const [header = [], ...rows] = $derived(
    answers.table(home.address, address.pageOptions.lesson ?? ""),
  );

  function saveText(): void {
    const entries = rows.map((row) =>
      row
        .flatMap((value, column) => (value === "" ? [] : [`${header[column]}: ${value}`]))
        .join("\n"),
    );
    const text = `${[lesson.title, name, ...entries].filter(Boolean).join("\n\n")}\n`;
    save("answers.txt", new Blob([text], { type: "text/plain" }));
  }

  function saveTable(): void {
    save("answers.csv", csv([["name", ...header], ...rows.map((row) => [name, ...row])]));
  }

  function clear(close: () => void): void {
    close();
    answers.clear();
    onclear();
  }
</script>

<Dialog title="Your answers" {onclose}>
  {#snippet children(close)}
    <div class="stack">
      <ol>
        {#each rows as [step, question, answer, isRight] (step)}
          <li value={Number(step)}>
            {question}
            <b>{answer || "Not answered."}</b>
            {#if isRight}<span class="note">
                ({isRight === "yes" ? "correct" : "incorrect"})
              </span>{/if}
          </li>
        {/each}
      </ol>
      <SaveReminder action="save your answers" isStored={answers.isStored} />
      <input
        type="text"
        aria-label="Your name"
        placeholder="Your name"
        autocomplete="name"
        bind:value={() => name, (text) => answers.type("name", text)}
      />
      <div class="row">
        <button class="primary" onclick={saveText}>Save as text</button>
        <button onclick={saveTable}>Save as CSV</button>
        <button onclick={() => (isClearing ? clear(close) : (isClearing = true))}>
          {isClearing ? "Yes, erase my answers" : "Start again"}
        </button>
      </div>
      <p class="note">
        Each answer is saved with a link to its step and a link to what the page showed when you
        answered.
      </p>
      <PublicAddress />
    </div>
  {/snippet}
</Dialog>

<style>
  ol {
    display: grid;
    gap: 0.4rem;
    margin: 0;
    padding-left: 1.6rem;
    overflow-wrap: anywhere;
  }
</style>
