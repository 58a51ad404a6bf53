<!-- @component A grid of scenes, each with the class that a model gives it. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import Picture from "./Picture.svelte";

  interface Props {
    scenes: number[];
    columns: number;
    /** The class of every scene in the lab's list. Without these, each picture has a question mark. */
    answers: number[] | undefined;
  }

  const { scenes, columns, answers }: Props = $props();
  const { lab, address } = getApp();
  const { classes, labels } = $derived(lab.scenes.questions[address.reading.live.question]);
</script>

<ul aria-label="Pictures, with the model’s answers" style:--columns={columns}>
  {#each scenes as scene (scene)}
    {const answer = $derived(classes[answers?.[scene] ?? -1])}
    {const isRight = $derived(answers?.[scene] === labels[scene])}
    <li class={{ wrong: answer && !isRight }}>
      <Picture {scene} />
      <b>
        {#if answer}
          <span aria-hidden="true">{isRight ? "✓" : "✗"}</span>
          {answer}<span class="visually-hidden">
            , which is {isRight ? "correct" : "incorrect"}
          </span>
        {:else}?{/if}
      </b>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    gap: 0.35rem;
    padding: 0;
    list-style: none;
  }

  li {
    position: relative;
    overflow: hidden;
    border-radius: 0.5rem;
    background: var(--line);
  }

  li :global(img) {
    border-radius: 0;
  }

  b {
    display: block;
    font-size: 0.8rem;
    line-height: 1.25rem;
    text-align: center;
    white-space: nowrap;
  }

  .wrong {
    background: var(--alarm);
    color: var(--card);
  }
</style>
