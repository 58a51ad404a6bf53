<!-- @component The screen in a finite world. -->
<script lang="ts">
  import type { Flow } from "zeroshot-lab";
  import Accuracies from "../prompts/Accuracies.svelte";
  import Conditions from "../prompts/Conditions.svelte";
  import Mistakes from "../prompts/Mistakes.svelte";
  import Theorem from "../prompts/Theorem.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import type { Results } from "../state/results.svelte.js";
  import { watch } from "../state/watch.svelte.js";
  import Editor from "./Editor.svelte";
  import Routes from "./Routes.svelte";
  import { STORIES } from "./stories.js";

  const { results }: { results: Results } = $props();
  const { lab, address } = getApp();
  const world = $derived(address.reading.live.world);
  const story = $derived(STORIES.get(world));

  let image = $state(0);
  watch(
    () => world,
    () => (image = story?.image ?? image),
  );
  const flow = new Answer<Flow>(
    () => `${world} ${image}`,
    () => lab.flow(address.reading.link, image),
  );
</script>

<section class="stack">
  <h2 class="visually-hidden">A world of named things</h2>
  <div class="main">
    <Routes flow={flow.value} error={flow.error} {story} onpoint={(index) => (image = index)} />
    <Theorem exact={results.exact} />
  </div>
  <Editor image={flow.value?.pointed_at ?? 0} exact={results.exact.value} />
  <Conditions exact={results.exact} />
  <div class="main">
    <Accuracies {results} />
    <Mistakes confusion={results.confusion} names={flow.value?.names[1] ?? []} />
  </div>
</section>

<style>
  .main {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(17.5rem, 1fr);
    gap: 0.7rem;
  }

  @media (width < 52rem) {
    .main {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
