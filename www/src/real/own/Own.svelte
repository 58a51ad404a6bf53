<!-- @component The paper's experiments on the user's own embeddings. Files can be dropped anywhere. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { getApp } from "../../state/app.js";
  import Captions from "./Captions.svelte";
  import Curves from "./Curves.svelte";
  import { deskOf } from "./desk.svelte.js";
  import Details from "./Details.svelte";
  import Files from "./Files.svelte";
  import Scores from "./Scores.svelte";
  import Understood from "./Understood.svelte";
  import Welcome from "./Welcome.svelte";

  const { lab, address } = getApp();
  const desk = deskOf(lab);
  const seed = $derived(address.reading.live.seed);
  const report = $derived(desk.report);
  let input: HTMLInputElement;
  let place: HTMLElement;
  let isOver = $state(false);

  $effect(() => {
    void [desk.parts, desk.kinds, desk.draws, seed];
    untrack(() => desk.follow(seed));
  });

  // The first files, and the last to go, take away the button that had the focus.
  const isEmpty = $derived(desk.parts.length === 0);
  let wasEmpty = desk.parts.length === 0;
  $effect(() => {
    if (isEmpty !== wasEmpty && document.activeElement === document.body) {
      place.querySelector("button")?.focus();
    }
    wasEmpty = isEmpty;
  });

  function take(files: FileList | null | undefined): void {
    const sorted = [...(files ?? [])].sort((a, b) =>
      a.name.localeCompare(b.name, "en", { numeric: true }),
    );
    input.value = "";
    if (sorted.length > 0) void desk.add(sorted);
  }

  function drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isOver = event.type === "dragover";
    if (event.type === "drop") take(event.dataTransfer.files);
  }
</script>

<svelte:window ondragover={drag} ondragleave={drag} ondrop={drag} />
<input type="file" multiple hidden onchange={() => take(input.files)} bind:this={input} />

<p class="lead">
  Try the paper’s experiments on your own model. The files are read in this page, and nothing leaves
  your machine.
</p>
<div class={["stack", { over: isOver }]} bind:this={place}>
  {#if desk.refusals.length > 0}
    <div class="card problem" role="alert">
      <b>Not loaded</b>
      {#each desk.refusals as reason, position (position)}<p>{reason}</p>{/each}
    </div>
  {/if}
  {#if isEmpty}
    <Welcome {desk} onchoose={() => input.click()} />
  {:else}
    <h2 class="visually-hidden">Your own embeddings</h2>
    <div class="halves">
      <Files {desk} onchoose={() => input.click()} />
      <Understood {desk} {seed} />
    </div>
  {/if}
  {#if report && report.sets.length > 0}
    <div class="halves">
      <Scores {report} />
      {#if report.sets[0]?.curve}<Curves {report} />{/if}
    </div>
    <Details {report} />
    {#if report.captions && report.probe}<Captions
        study={report.captions}
        probe={report.probe}
      />{/if}
  {/if}
</div>

<style>
  .over {
    border-radius: 0.75rem;
    outline: 2px dashed var(--indirect);
    outline-offset: 0.3rem;
  }

  .problem {
    border-color: var(--alarm);
  }
</style>
