<!-- @component The prompts of each class of scenes, as sentences. -->
<script lang="ts">
  import Card from "../draw/Card.svelte";
  import { classColour } from "../draw/palette.js";
  import { getApp } from "../state/app.js";
  import { counted } from "../words.js";

  /** `prompts` holds the first few prompts of each class. */
  const { prompts = [], isStale }: { prompts: string[][] | undefined; isStale: boolean } = $props();
  const { lab, address, theme } = getApp();

  const live = $derived(address.reading.live);
  const { classes } = $derived(lab.scenes.questions[live.question]);
  const isTyped = $derived(live.written_prompts !== "");
  /** The prompts of the last question are left out, until the new ones arrive. */
  const lists = $derived(
    classes.map((_, label) => {
      const all = (prompts.length === classes.length && prompts[label]) || [];
      return [...new Set(all)].slice(0, classes.length > 2 ? 2 : 4);
    }),
  );
</script>

<Card
  title="The prompts"
  name="prompts"
  isLive
  keys={[]}
  table={() => [
    ["class", "prompt"],
    ...prompts.flatMap((texts, label) => texts.map((text) => [classes[label] ?? null, text])),
  ]}
>
  <div class={{ stale: isStale }}>
    {#each classes as name, label (name)}
      <div class="class" style:border-color={classColour(theme.palette, label)}>
        <b data-export="text">{name}</b>
        <ul aria-label="Prompts for “{name}”">
          {#each lists[label] ?? [] as text (text)}
            <li><span data-export="text">“{text}”</span></li>
          {/each}
        </ul>
      </div>
    {/each}
  </div>
  {#snippet notes()}
    <p class="note last">
      {#if isTyped}
        These are your own prompts, as the model reads them.
      {:else}
        The model has {live.prompts_per_class > 0
          ? `${counted(live.prompts_per_class, "prompt")} for each class`
          : `${counted(live.prompt_count, "prompt")} in all`}. The first few are shown, without
        repeats.
      {/if}
    </p>
  {/snippet}
</Card>

<style>
  .class {
    margin-bottom: 0.5rem;
    padding-left: 0.6rem;
    border-left: 3px solid;
  }

  ul {
    padding: 0;
    list-style: none;
  }
</style>
