<!-- @component Everything that an analysis has found, for embeddings and for photos alike. It belongs in a stack. -->
<script lang="ts">
  import type { Analysis } from "./analysis.svelte.js";
  import Captions from "./Captions.svelte";
  import Curves from "./Curves.svelte";
  import Details from "./Details.svelte";
  import type { Gallery, Thumbnail } from "./galleries.js";
  import GalleryDialog from "./GalleryDialog.svelte";
  import Labelling from "./Labelling.svelte";
  import Outlook from "./Outlook.svelte";
  import Predicted from "./Predicted.svelte";
  import Saving from "./Saving.svelte";
  import Scores from "./Scores.svelte";
  import Status from "./Status.svelte";

  interface Props {
    analysis: Analysis;
    /** Without it, images are shown by their names. */
    thumbnail?: Thumbnail | undefined;
    /** Is called when the user selects an image in a gallery. */
    onopen?: ((image: number) => void) | undefined;
    /** Whether it shows the progress and any error. A tab may show those elsewhere. */
    hasStatus?: boolean;
  }

  const { analysis, thumbnail, onopen, hasStatus = true }: Props = $props();
  const { report, images } = $derived(analysis);
  const shown = $derived(report && images?.sets[0] && { report, images, set: 0 });
  const added = $derived(analysis.labels?.pairs.length ?? 0);
  /** If few images came with labels, labelling comes first, where new results cannot move it. */
  const isLabellingFirst = $derived(
    !!report && report.understood.images - added < report.understood.unlabelled + added,
  );

  let root = $state<HTMLElement>();
  let gallery = $state.raw<Gallery>();
  const onshow = (own: Gallery): void => void (gallery = own);
</script>

{#if hasStatus && (report || analysis.progress || analysis.error)}
  <Status {analysis} onrun={() => analysis.resume()} />
  {#if analysis.error}<p class="problem" role="alert">{analysis.error}</p>{/if}
{/if}
{#if shown}
  {const { report, images } = $derived(shown)}
  <div class={["stack", { stale: analysis.isStale }]} bind:this={root}>
    <h2 class="visually-hidden">Results</h2>
    {#each report.sets as { name, hint }, at (at)}
      {#if hint}<p class="problem card" role="alert"><b>{name}:</b> {hint}</p>{/if}
    {/each}
    {#each isLabellingFirst ? ["labelling", "outlook"] : ["outlook", "labelling"] as part (part)}
      {#if part === "outlook" && report.outlook}
        <div data-outlook><Outlook {analysis} outlook={report.outlook} {shown} {onshow} /></div>
      {:else if part === "labelling" && (report.predicted || added > 0)}
        <Labelling {analysis} {shown} {thumbnail} />
      {/if}
    {/each}
    <Saving {analysis} {shown} {root} {thumbnail} />
    {#if report.predicted}
      <Predicted predicted={report.predicted} {shown} {thumbnail} {onopen} {onshow} />
    {/if}
    {#if report.sets.length > 0}
      <div class="halves">
        <Scores {report} />
        {#if report.sets[0]?.curve}<Curves {report} />{/if}
      </div>
      <Details {report} {images} {onshow} />
    {/if}
    {#if report.captions && report.probe}<Captions
        study={report.captions}
        probe={report.probe}
      />{/if}
  </div>
  {#if gallery}
    <GalleryDialog {gallery} {thumbnail} {onopen} onclose={() => (gallery = undefined)} />
  {/if}
{/if}
