<!-- @component The names that the user types, and the unseen pictures that each one draws to it. -->
<script lang="ts">
  import { tick } from "svelte";
  import Card from "../../draw/Card.svelte";
  import Choice from "../../shell/Choice.svelte";
  import { getApp } from "../../state/app.js";
  import { clipped, counted, messageOf, percent, spelled } from "../../words.js";
  import { confusionTable, mistakes, nameOf, receivedBy } from "./pictures.js";
  import Pile from "./Pile.svelte";
  import type { Session } from "./session.svelte.js";
  import Strip from "./Strip.svelte";
  import Words from "./Words.svelte";

  const { session }: { session: Session } = $props();
  const { address } = getApp();
  const SOURCES = { names: "Your class names", captions: "Real captions" };
  const id = $props.id();
  const live = $derived(address.reading.live);
  const areNamesUsed = $derived(live.emoji_prompts === "names");
  const { sheet } = $derived(session);
  const summary = $derived(session.model?.summary);
  const sorting = $derived(session.sorting.value);
  const labels = $derived(summary?.[live.emoji_labels] ?? []);
  const texts = $derived.by(() => {
    const typed = live.class_names === "" || !areNamesUsed ? [] : live.class_names.split(";");
    return [...typed, ...labels.slice(typed.length)].slice(0, summary?.max_classes ?? 0);
  });
  const received = $derived(sorting ? receivedBy(sorting, areNamesUsed) : []);
  const most = $derived(Math.max(1, ...received.map(({ pictures }) => pictures.length)));
  const unknown = $derived([
    ...new Set(sorting && [...sorting.classes.flatMap((each) => each.unknown), ...sorting.unknown]),
  ]);
  let opened = $state<number>();
  let refusal = $state<string>();

  function write(name: "class_names" | "templates", text: string): void {
    try {
      address.slide({ [name]: spelled(text) });
      refusal = undefined;
    } catch (error) {
      refusal = messageOf(error);
    }
  }

  function rename(names: string[]): void {
    write("class_names", names.join(";") === labels.join(";") ? "" : names.join(";"));
  }

  async function resize(names: string[]): Promise<void> {
    rename(names);
    await tick();
    document.getElementById(`${id}-${names.length - 1}`)?.focus();
  }

  const commonest = $derived(sorting && mistakes(sorting));
  const describe = (): string =>
    sorting
      ? `The accuracy on ${counted(sorting.pictures.length, "unseen picture")} is ${percent(sorting.accuracy, 1)}. The most common mistakes: ${commonest || "none"}.`
      : "";
</script>

<Card
  title="Describe each class to sort the pictures"
  name="sorting"
  keys={[]}
  table={() => confusionTable(sorting, areNamesUsed)}
  summary={describe}
  details={session.details}
>
  <div class="sorting">
    {#if summary && sheet}
      <div class="row top">
        <p role="status" class={{ stale: session.trained.isStale }}>
          {#if sorting}
            <b class="number" data-testid="accuracy" data-export="text">
              {percent(sorting.accuracy, 1)}
            </b>
            <span data-export="text">
              accuracy on {counted(sorting.pictures.length, "unseen picture")}
            </span>
          {/if}
        </p>
        <Choice
          label="Prompts"
          name="emoji_prompts"
          options={SOURCES}
          value={live.emoji_prompts}
          onchoose={(emoji_prompts) => address.edit({ emoji_prompts })}
        />
      </div>
      <ul>
        {#each texts as text, place (place)}
          {const name = $derived(nameOf(labels[place], text))}
          {const found = $derived(sorting?.classes[place])}
          {const own = $derived(received[place])}
          <li>
            {#if areNamesUsed}
              <label class="note" for="{id}-{place}" data-export="text">{name}</label>
              <Words
                id="{id}-{place}"
                label="Prompts for {name}"
                value={text}
                unknown={found?.unknown ?? []}
                isOneClass
                ontype={(typed) => rename(texts.with(place, typed))}
              />
            {:else}
              <span class="note name" data-export="text">{name}</span>
              <span class="note" data-export="text" title={found?.captions.join("\n")}>
                {counted(found?.prompts ?? 0, "real caption")}
              </span>
            {/if}
            <div class={["pictures", { stale: session.trained.isStale }]}>
              {#if found?.is_usable === false}
                <p class="note" data-export="text">The model knows none of these words.</p>
              {:else if own}
                <Strip received={own} {most} {sheet} />
              {/if}
            </div>
            <button class="inline note number" onclick={() => (opened = place)}>
              {#if place < labels.length}
                <span data-export="text">{own?.counts.right ?? 0} correct</span>
                <span data-export="text">{counted(own?.counts.wrong ?? 0, "error")}</span>
              {:else}
                <span data-export="text">{counted(own?.pictures.length ?? 0, "picture")}</span>
              {/if}
              <span class="visually-hidden">as {name}: show them</span>
            </button>
          </li>
        {/each}
        {#if areNamesUsed}
          <li class="templates">
            <label class="note" for="{id}-templates" data-export="text">templates</label>
            <Words
              id="{id}-templates"
              value={live.templates}
              unknown={sorting?.unknown ?? []}
              placeholder={"a photo of a {}; a cartoon {}"}
              ontype={(typed) => write("templates", typed)}
            />
            <div class="row presets">
              <button
                disabled={live.templates !== ""}
                onclick={() => write("templates", summary.templates.join("; "))}
              >
                Try {summary.templates.length} templates
              </button>
              <button
                disabled={texts.length >= summary.max_classes}
                onclick={() => resize([...texts, ""])}
              >
                Add a class
              </button>
              <button
                disabled={texts.length <= labels.length}
                onclick={() => resize(texts.slice(0, -1))}
              >
                Remove the last class
              </button>
            </div>
          </li>
        {/if}
      </ul>
      <p class="note credit" data-export="text">
        Pictures: Twemoji (CC BY 4.0), Noto Emoji and Fluent Emoji
      </p>
    {:else}
      <p class="note waiting" aria-busy={!session.trained.error}>
        {session.trained.error
          ? "The pictures cannot be sorted, because pre-training failed."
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
        Each row shows a random sample of the pictures assigned to that class. Mistakes have red
        frames.
        {#if commonest}The most common mistakes are classifying {commonest}.{/if}
        {#if areNamesUsed}
          A class’s errors are the pictures assigned to it that belong to another class. To give a
          class several names, separate them with commas. When you change a name, its row shows the
          best matches first. Pictures that belong to none of the classes, such as hearts, have
          dashed frames and do not count towards the accuracy.
        {/if}
      </p>
    {/if}
    <p class="note unknown" aria-live="polite">
      {#if areNamesUsed && unknown.length > 0}The encoder ignores these unknown words: <span
          class="problem"
        >
          {clipped(unknown.join(", "), 200)}
        </span>{/if}
    </p>
    {const shown = $derived(received[opened ?? -1])}
    {#if shown && sheet}<Pile received={shown} {sheet} onclose={() => (opened = undefined)} />{/if}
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
    grid-template-columns: 4.4rem minmax(0, 10.5rem) minmax(0, 1fr) 4.6rem;
    align-items: center;
    gap: 0.2rem 0.5rem;
  }

  label,
  .name {
    overflow-wrap: anywhere;
    line-height: 1.15;
  }

  .credit {
    margin-top: 0.3rem;
    font-size: 0.72rem;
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
    grid-template-columns: 4.4rem minmax(0, 1fr) auto;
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
      grid-template-columns: 4.4rem minmax(0, 1fr) 4.6rem;
    }

    .pictures,
    .templates .presets {
      order: 1;
      grid-column: 1 / -1;
    }

    li.templates {
      grid-template-columns: 4.4rem minmax(0, 1fr);
    }
  }
</style>
