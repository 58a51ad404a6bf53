<!-- @component The names that the user types, and the unseen pictures that each one draws to it. -->
<script lang="ts">
  import { tick } from "svelte";
  import Card from "../../draw/Card.svelte";
  import { getApp } from "../../state/app.js";
  import { clipped, counted, messageOf, percent } from "../../words.js";
  import { confusionTable, isWrong, mistakes, nameAt } from "./pictures.js";
  import Pile from "./Pile.svelte";
  import type { Session } from "./session.svelte.js";
  import Strip from "./Strip.svelte";
  import Words from "./Words.svelte";

  const { session }: { session: Session } = $props();
  const { address } = getApp();
  const id = $props.id();
  const live = $derived(address.reading.live);
  const summary = $derived(session.model?.summary);
  const sorting = $derived(session.sorting.value);
  const labels = $derived(summary?.[live.emoji_labels] ?? []);
  const across = $derived(summary?.sheet[0] ?? 1);
  const texts = $derived.by(() => {
    const typed = live.class_names === "" ? [] : live.class_names.split(";");
    return [...typed, ...labels.slice(typed.length)].slice(0, summary?.max_classes ?? 0);
  });
  const piles = $derived(
    texts.map((_, place) => sorting?.pictures.filter(({ guess }) => guess === place) ?? []),
  );
  const most = $derived(Math.max(1, ...piles.map((pile) => pile.length)));
  const unknown = $derived([
    ...new Set(sorting && [...sorting.classes.flatMap((each) => each.unknown), ...sorting.unknown]),
  ]);
  let opened = $state<number>();
  let refusal = $state<string>();

  function write(names: string[], templates = live.templates): void {
    // A link gives these two marks meanings of its own.
    const escaped = (text: string): string => text.replaceAll("~", "~7e").replaceAll("_", "~5f");
    const joined = names.map((name) => name.replaceAll(";", ",")).join(";");
    try {
      address.slide({
        class_names: joined === labels.join(";") ? "" : escaped(joined),
        templates: escaped(templates),
      });
      refusal = undefined;
    } catch (error) {
      refusal = messageOf(error);
    }
  }

  async function resize(names: string[]): Promise<void> {
    write(names);
    await tick();
    document.getElementById(`${id}-${names.length - 1}`)?.focus();
  }

  const realCaptions = (): string[] =>
    texts.map((text, place) => sorting?.classes[place]?.captions.join(", ") || text);

  const verdict = (): string =>
    sorting
      ? `${percent(sorting.accuracy, 1)} of ${counted(sorting.pictures.length, "unseen picture")} go to their own class.`
      : "";
  const commonest = $derived(sorting && mistakes(sorting));
</script>

<Card
  title="Name the classes, and the pictures follow"
  name="sorting"
  keys={[]}
  table={() => confusionTable(sorting)}
  summary={() => `${verdict()} The commonest mistakes: ${commonest || "none"}.`}
>
  <div class="sorting">
    {#if summary}
      <div class="row top">
        <p role="status" class={{ stale: session.trained.isStale }}>
          {#if sorting}
            <b class="number" data-testid="accuracy" data-export="text">
              {percent(sorting.accuracy, 1)}
            </b>
            <span data-export="text">
              of {counted(sorting.pictures.length, "unseen picture")} right
            </span>
          {/if}
        </p>
        <div class="row presets" role="group" aria-label="Prompts to try">
          <button onclick={() => write(labels, "")}>Plain names</button>
          <button onclick={() => write(labels, summary.templates.join("; "))}>Templates</button>
          <button onclick={() => write(realCaptions(), "")}>Real captions</button>
        </div>
      </div>
      <ul>
        {#each texts as text, place (place)}
          {const name = $derived(nameAt(labels, place))}
          {const pile = $derived(piles[place] ?? [])}
          {const wrong = $derived(pile.filter(isWrong).length)}
          <li>
            <label class="note" for="{id}-{place}" data-export="text">{name}</label>
            <Words
              id="{id}-{place}"
              label="Prompts for {name}"
              value={text}
              unknown={sorting?.classes[place]?.unknown ?? []}
              ontype={(typed) => write(texts.with(place, typed))}
            />
            <div class={["pictures", { stale: session.trained.isStale }]}>
              {#if sorting?.classes[place]?.is_usable === false}
                <p class="note">No known word, so no pictures.</p>
              {:else}
                <Strip pictures={pile} {most} {across} {labels} />
              {/if}
            </div>
            <button class="inline note number" onclick={() => (opened = place)}>
              <span data-export="text">{pile.length - wrong} right</span>
              <span data-export="text">{wrong} wrong</span>
              <span class="visually-hidden">as {name}: show them</span>
            </button>
          </li>
        {/each}
        <li class="templates">
          <label class="note" for="{id}-templates">templates</label>
          <Words
            id="{id}-templates"
            value={live.templates}
            unknown={sorting?.unknown ?? []}
            placeholder={"a photo of a {}; a cartoon {}"}
            ontype={(typed) => write(texts, typed)}
          />
          <div class="row presets">
            {#if texts.length > labels.length}
              <button onclick={() => resize(texts.slice(0, -1))}>Remove the last</button>
            {/if}
            <button
              disabled={texts.length >= summary.max_classes}
              onclick={() => resize([...texts, ""])}
            >
              Add a class
            </button>
          </div>
        </li>
      </ul>
    {:else}
      <p class="note waiting" aria-busy={!session.trained.error}>
        {session.trained.error
          ? "There is no model to sort with."
          : "The pictures will be sorted once pre-training ends."}
      </p>
    {/if}
  </div>
  {#snippet notes()}
    {#if refusal ?? session.sorting.error}<p class="problem" role="alert">
        {refusal ?? session.sorting.error}
      </p>{/if}
    {#if sorting}
      <p class="note last">
        Commas part a class’s prompts. Each line shows a fair sample, with its mistakes framed.
        {#if commonest}The commonest: {commonest}.{/if}
      </p>
    {/if}
    <p class="note unknown" aria-live="polite">
      {#if unknown.length > 0}Unknown to the encoder, and so ignored: <span class="problem">
          {clipped(unknown.join(", "), 200)}
        </span>{/if}
    </p>
    {#if opened !== undefined}
      <Pile
        name={nameAt(labels, opened)}
        pictures={piles[opened] ?? []}
        {across}
        {labels}
        onclose={() => (opened = undefined)}
      />
    {/if}
  {/snippet}
</Card>

<style>
  .sorting {
    container-type: inline-size;
  }

  .waiting {
    display: grid;
    place-items: center;
    min-height: 31rem;
  }

  .top {
    justify-content: space-between;
    margin-bottom: 0.45rem;
  }

  .top b {
    color: var(--indirect);
    font-size: 1.5rem;
    line-height: 1.2;
  }

  .presets {
    gap: 0.3rem;
    font-size: 0.82rem;
  }

  ul {
    display: grid;
    gap: 4px;
    padding: 0;
  }

  li {
    display: grid;
    grid-template-columns: 4rem minmax(0, 10.5rem) minmax(0, 1fr) 3.9rem;
    align-items: center;
    gap: 0.2rem 0.5rem;
  }

  label {
    line-height: 1.15;
  }

  .pictures {
    display: grid;
    align-items: center;
    height: 39px;
  }

  li > button.inline {
    display: grid;
    justify-content: end;
    justify-items: end;
    gap: 0;
    line-height: 1.25;
    text-decoration-color: var(--edge);
  }

  li.templates {
    grid-template-columns: 4rem minmax(0, 1fr) auto;
    margin-top: 0.2rem;
  }

  .unknown {
    min-height: 1lh;
  }

  @container (width < 36rem) {
    ul {
      gap: 0.6rem;
    }

    li {
      grid-template-columns: 4rem minmax(0, 1fr) 3.9rem;
    }

    .pictures,
    .templates .presets {
      order: 1;
      grid-column: 1 / -1;
    }

    li.templates {
      grid-template-columns: 4rem minmax(0, 1fr);
    }
  }
</style>
