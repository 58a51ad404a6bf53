<!-- @component The Prompts screen in a finite world. -->
<script lang="ts">
  import type { Flow } from "zeroshot-lab";
  import Accuracies from "../prompts/Accuracies.svelte";
  import Conditions from "../prompts/Conditions.svelte";
  import ConfusionMatrix from "../prompts/ConfusionMatrix.svelte";
  import Theorem from "../prompts/Theorem.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import type { Results } from "../state/results.svelte.js";
  import Editor from "./Editor.svelte";
  import Routes from "./Routes.svelte";
  import { STORIES } from "./stories.js";

  const { results }: { results: Results } = $props();
  const { lab, address } = getApp();
  const world = $derived(address.reading.live.world);
  const story = $derived(STORIES.get(world));

  /** The image under the mouse, which the page follows until the reader chooses one. */
  let hovered = $state<number>();
  const chosen = $derived(address.reading.live.chosen_image);
  const settled = $derived(chosen > 0 ? chosen - 1 : (story?.image ?? 0));
  const image = $derived(chosen > 0 ? settled : (hovered ?? settled));
  const flow = new Answer<Flow>(
    () => `${world} ${image}`,
    () => lab.flow(address.reading.link, image),
  );
</script>

<section class="stack">
  <h2 class="visually-hidden">A finite world of images, captions and labels</h2>
  <div class="main">
    <Routes
      flow={flow.value}
      error={flow.error}
      {story}
      onchoose={(index) => address.slide({ chosen_image: index + 1 })}
      onhover={(index) => (hovered = index)}
    />
    <Theorem exact={results.exact} />
  </div>
  <Editor image={settled} exact={results.exact.value} />
  <Conditions exact={results.exact} />
  <div class="main">
    <Accuracies {results} />
    <ConfusionMatrix {results} names={flow.value?.names[1] ?? []} />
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
