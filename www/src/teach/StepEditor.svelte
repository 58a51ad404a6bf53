<!-- @component One step of the lesson that is being written. -->
<script lang="ts">
  import { LIMITS, type Step } from "zeroshot-lab/lessons";
  import { missingFiles } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";
  import { NAMES } from "../state/screens.js";
  import { draft } from "./draft.svelte.js";
  import { pointAt } from "./pointing.js";

  interface Props {
    step: Step;
    position: number;
    isOpen: boolean;
    ontoggle: () => void;
    onmove: (by: 1 | -1) => void;
  }

  const { step, position, isOpen, ontoggle, onmove }: Props = $props();
  const app = getApp();
  const { lab, address, panels, sweep } = app;
  const name = $derived(`step ${position + 1}`);
  const link = $derived(step.link);
  const reading = $derived(lab.read(link));
  const pointed = $derived(isOpen ? panels.get(step.panel)?.element : undefined);
  const parts = $derived(new Map([...panels.controls, ...panels.panels]));
  const change = (changes: Partial<Step>): void => draft.change(position, changes);

  function setChoices(text: string): void {
    const choices = text ? text.split("\n") : [];
    // The right choice is tracked by its text. If that text is being edited, it keeps its position.
    const found = choices.indexOf(step.choices[step.answer - 1] || "\n") + 1;
    change({
      choices,
      answer: found || (choices.length === step.choices.length ? step.answer : 0),
    });
  }

  $effect(() => pointed && pointAt(pointed));
</script>

{#snippet text(field: "caption" | "question" | "result", label: string)}
  <label>
    {label}
    <textarea
      rows="2"
      maxlength={LIMITS.text}
      bind:value={() => step[field], (typed) => change({ [field]: typed })}></textarea>
  </label>
{/snippet}

<li>
  <div class="head">
    <button class="name" aria-expanded={isOpen} onclick={ontoggle}>
      <b>{position + 1}</b><span>
        {step.caption || step.question || NAMES[reading.live.screen]}
      </span>
    </button>
    <button class="icon quiet" aria-label="Move {name} up" data-by="-1" onclick={() => onmove(-1)}>
      ↑
    </button>
    <button class="icon quiet" aria-label="Move {name} down" data-by="1" onclick={() => onmove(1)}>
      ↓
    </button>
  </div>
  {#if isOpen}
    <div class="stack">
      {@render text("caption", "Caption")}
      <label>
        Point at
        <select bind:value={() => step.panel, (panel) => change({ panel })}>
          <option value="">nothing</option>
          {#if step.panel && !parts.has(step.panel)}<option value={step.panel}>
              {step.panel}
            </option>{/if}
          {#each parts as [value, { title }] (value)}<option {value}>{title}</option>{/each}
        </select>
      </label>
      {@render text(
        "question",
        "Question (optional). The result stays hidden until it is answered.",
      )}
      {#if step.question}
        <label>
          Choices, one on each line. Leave this empty to ask for a written answer.
          <textarea rows="3" bind:value={() => step.choices.join("\n"), setChoices}></textarea>
        </label>
        {#if step.choices.length > 0}
          <label>
            The correct choice
            <select bind:value={() => step.answer, (answer) => change({ answer })}>
              <option value={0}>none is marked</option>
              {#each step.choices as choice, i (i)}{#if choice.trim()}<option value={i + 1}>
                    {choice}
                  </option>{/if}{/each}
            </select>
          </label>
        {/if}
        {@render text("result", "Explanation to show after the answer")}
        <label class="toggle">
          <input
            type="checkbox"
            bind:checked={
              () => Boolean(step.from), (isOn) => change({ from: isOn ? sweep.link : "" })
            }
          />
          {step.from
            ? "Until it is answered, show the page as it was when you ticked this box"
            : "Until it is answered, show the page as it is now"}
        </label>
      {/if}
      {#if missingFiles(app, link)}
        <p><b>This step needs files that a link cannot include.</b> Send them with the lesson.</p>
      {/if}
      <div class="row">
        <button onclick={() => address.setPageOptions({}, step.link)}>Show it</button>
        <button disabled={step.link === sweep.link} onclick={() => change({ link: sweep.link })}>
          Use the current page
        </button>
        <button
          aria-label="Delete {name}"
          onclick={() => {
            draft.remove(position);
            ontoggle();
          }}
        >
          Delete
        </button>
      </div>
    </div>
  {/if}
</li>

<style>
  li {
    padding: 0.2rem 0;
    border-bottom: 1px solid var(--line);
  }

  .head {
    display: flex;
  }

  .name {
    flex: 1;
    justify-content: start;
    min-width: 0;
    padding: 0 0.2rem;
    border-color: transparent;
  }

  .name span {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .stack {
    gap: 0.45rem;
    padding: 0.2rem 0 0.4rem;
    font-size: 0.82rem;
  }

  label:not(.toggle) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.1rem;
  }

  .row {
    gap: 0.3rem;
  }
</style>
