<!-- @component The choice of the question that the model must answer about each scene. -->
<script lang="ts">
  import { QUESTIONS } from "../scenes/words.js";
  import { getApp } from "../state/app.js";

  const { address, panels } = getApp();
  const id = $props.id();
  const { question, written_prompts } = $derived(address.reading.live);

  /** Typed prompts belong to one question's classes, so they cannot stay. */
  function choose(to: string): void {
    const changes = written_prompts ? { question: to, written_prompts: "" } : { question: to };
    address.move(id, question, to, () => address.show(changes));
  }
</script>

<div {@attach panels.markControl("The question", "question")}>
  <label for={id}><b>The question</b></label>
  <select {id} value={question} onchange={(event) => choose(event.currentTarget.value)}>
    {#each Object.entries(QUESTIONS) as [value, text] (value)}<option {value}>{text}</option>{/each}
  </select>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
  }
</style>
