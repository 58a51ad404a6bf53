<!-- @component Labels images in a random order, with a click or a key, and shows the accuracy's interval narrow. -->
<script lang="ts">
  import { csv, save } from "../../draw/download.js";
  import Icon from "../../shell/Icon.svelte";
  import { counted, percent } from "../../words.js";
  import type { Analysis } from "./analysis.svelte.js";
  import { type Shown, type Thumbnail, imageName } from "./galleries.js";
  import { className } from "./looks.js";
  import Picture from "./Picture.svelte";

  interface Props {
    analysis: Analysis;
    shown: Shown;
    thumbnail?: Thumbnail | undefined;
  }

  const { analysis, shown, thumbnail }: Props = $props();
  /** So many classes get a button, and the first ten of those a digit. More classes are searched by name. */
  const [BUTTONS, DIGITS] = [12, "1234567890"];
  const { report, images } = $derived(shown);
  const known = $derived(images.sets[0]?.label ?? new Int32Array());
  const pairs = $derived(analysis.labels?.pairs ?? []);
  const added = $derived(Object.fromEntries(pairs) as Record<number, number | undefined>);

  let skipped = $state.raw<number[]>([]);
  /** The image whose label was just taken back. The report does not know that yet. */
  let undone = $state<number>();
  let search = $state("");
  let field = $state<HTMLInputElement>();
  const image = $derived(
    undone ??
      images.order.find(
        (own) => known[own] === -1 && added[own] === undefined && !skipped.includes(own),
      ),
  );
  const classes = $derived(
    report.understood.classes.map((_, label) => ({ label, name: className(report, label) })),
  );
  const isSearched = $derived(classes.length > BUTTONS);
  const choices = $derived.by(() => {
    const text = isSearched ? search.trim().toLowerCase() : "";
    const found = classes.filter(({ name }) => name.toLowerCase().includes(text));
    const rank = (name: string): number =>
      name.toLowerCase() === text ? 0 : name.toLowerCase().startsWith(text) ? 1 : 2;
    return found.sort((a, b) => rank(a.name) - rank(b.name));
  });
  const today = $derived(report.outlook?.today);

  function choose(label: number | undefined): void {
    if (image === undefined || label === undefined || analysis.isStale) return;
    analysis.label(image, label);
    if (search) field?.focus();
    [undone, search] = [undefined, ""];
  }

  function skip(): void {
    if (image !== undefined) [skipped, undone] = [[...skipped, image], undefined];
  }

  function undo(): void {
    undone = pairs.at(-1)?.[0];
    if (undone !== undefined) analysis.label(undone);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
    const isTyping = event.target === field;
    if (isTyping && event.key === "Enter" && search.trim()) choose(choices[0]?.label);
    else if (!isTyping && DIGITS.includes(event.key))
      choose(choices[DIGITS.indexOf(event.key)]?.label);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function saveLabels(): void {
    const rows = images.names.map((name, at) => {
      const label = known[at] === -1 ? added[at] : known[at];
      return [name, report.understood.classes[label ?? -1] ?? ""];
    });
    save("labels.csv", csv([["image", "label"], ...rows]));
  }
</script>

<!-- The keys work while the focus is anywhere in the card, and a click on the card gives it the focus. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section class="card" aria-label="Label some images" tabindex="-1" {onkeydown}>
  <div class="subject">
    {#if image === undefined}
      <p>{skipped.length > 0 ? "Only skipped images are left." : "Every image has a label."}</p>
    {:else}
      {#if thumbnail}<Picture {image} {thumbnail} alt="The image to label" />{/if}
      <p class={thumbnail ? "note" : "name"} aria-live="polite" data-testid="to-label">
        {imageName(images, image)}
      </p>
      {#if !thumbnail}<p class="note">
          Embeddings have no pictures, so look this image up in your own files.
        </p>{/if}
    {/if}
  </div>
  <div class="stack asking">
    <h3>Label some images to measure the accuracy</h3>
    <p class="note">
      The images come in a random order and their predictions are hidden, so the estimate is
      unbiased.
      {isSearched
        ? "Type part of a class’s name and press Enter, or select it."
        : "Select a class, or press its number."}
    </p>
    {#if isSearched}
      <input
        type="text"
        aria-label="Search the classes"
        placeholder="Search the classes"
        autocomplete="off"
        bind:value={search}
        bind:this={field}
      />
    {/if}
    <div class="row choices" role="group" aria-label="The image’s class">
      {#each choices.slice(0, BUTTONS) as { label, name }, at (label)}
        <button
          aria-disabled={image === undefined}
          aria-keyshortcuts={DIGITS[at]}
          onclick={() => choose(label)}
        >
          {#if DIGITS[at] && !isSearched}<kbd aria-hidden="true">{DIGITS[at]}</kbd>{/if}{name}
        </button>
      {:else}
        <span class="note">No class has that in its name.</span>
      {/each}
      {#if choices.length > BUTTONS}<span class="note">
          and {choices.length - BUTTONS} more
        </span>{/if}
    </div>
    <div class="row tools">
      <button aria-disabled={pairs.length === 0} onclick={undo}>Undo</button>
      <button aria-disabled={image === undefined} onclick={skip}>Skip</button>
      {#if skipped.length > 0}<button onclick={() => (skipped = [])}>
          Return to the skipped
        </button>{/if}
      <button onclick={saveLabels}><Icon name="download" /> Save the labels</button>
    </div>
  </div>
  <div class="stack meter">
    <p data-testid="labelled">
      {#if today}
        <b class="number">{percent(today.top1)}</b>
        accuracy on {counted(report.understood.images, "labelled image")}. The true accuracy is
        probably between {percent(today.range[0])} and {percent(today.range[1])}.
      {:else}
        <b>?</b> The accuracy is unknown. About 50 labels would measure it to within 14 points.
      {/if}
    </p>
    <div class="track" aria-hidden="true">
      <span
        class="band"
        style:left={percent(today?.range[0] ?? 0, 2)}
        style:right={percent(1 - (today?.range[1] ?? 1), 2)}
      ></span>
      {#if today}<span class="dot" style:left={percent(today.top1, 2)}></span>{/if}
    </div>
    <div class="note ends" aria-hidden="true">
      <span>0%</span><span>95% interval</span><span>100%</span>
    </div>
    {#if skipped.length > 0}<p class="note">
        Skipping hard images makes the accuracy look better than it is.
      </p>{/if}
    {#if analysis.labels?.isStored === false}
      <p class="problem" role="alert">
        This browser cannot store your labels. Save them before you leave.
      </p>
    {:else}
      <p class="note">
        Your labels stay in this browser, and return when you open the same images.
      </p>
    {/if}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.8rem 1.5rem;
    outline: none;
  }

  section:focus-within {
    border-color: var(--indirect);
  }

  .subject {
    display: grid;
    flex: 0 1 15rem;
    gap: 0.3rem;
    margin-inline: auto;
    overflow-wrap: anywhere;
  }

  .name {
    padding: 1.6rem 0.7rem;
    border-radius: 0.45rem;
    background: var(--page);
    font-size: 1.05rem;
    font-weight: 600;
    text-align: center;
  }

  .asking {
    flex: 2 1 18rem;
    gap: 0.5rem;
  }

  .meter {
    flex: 1 1 14rem;
    gap: 0.4rem;
  }

  .choices,
  .tools {
    gap: 0.35rem;
  }

  .choices button {
    max-width: 100%;
    border-color: color-mix(in srgb, var(--indirect) 45%, var(--card));
    background: color-mix(in srgb, var(--indirect) 8%, var(--card));
    white-space: normal;
    overflow-wrap: anywhere;
  }

  .tools {
    margin-top: 0.3rem;
    font-size: 0.82rem;
  }

  kbd {
    color: var(--indirect);
    font: inherit;
    font-size: 0.75rem;
    font-weight: 700;
  }

  .meter b {
    display: block;
    font-size: 2rem;
    line-height: 1.1;
  }

  .track {
    position: relative;
    height: 0.7rem;
    margin-top: 0.3rem;
    border-radius: 0.35rem;
    background: var(--line);
  }

  .band,
  .dot {
    position: absolute;
    inset-block: 0;
    border-radius: 0.5rem;
    background: color-mix(in srgb, var(--indirect) 45%, var(--card));
    transition:
      left 0.25s,
      right 0.25s;
  }

  .dot {
    width: 1rem;
    margin: -0.15rem -0.5rem;
    background: var(--indirect);
  }

  .ends {
    display: flex;
    justify-content: space-between;
  }
</style>
