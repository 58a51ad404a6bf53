<!-- @component A tiny CLIP, pre-trained in the page on emoji, and how it classifies unseen ones. -->
<script lang="ts">
  import Explained from "../../shell/Explained.svelte";
  import { getApp } from "../../state/app.js";
  import Captions from "./Captions.svelte";
  import LiveFigure from "./LiveFigure.svelte";
  import Recipe from "./Recipe.svelte";
  import { Session } from "./session.svelte.js";
  import Sorting from "./Sorting.svelte";

  const { lab, address } = getApp();
  const session = new Session(lab, address);
</script>

<p class="lead">
  <Explained
    text="A tiny CLIP model trains in your browser on emoji and their captions, with no labels. It then uses your prompts to classify new pictures. Delete caption words to see how much captions matter."
  />
</p>

<section class="stack">
  <h2 class="visually-hidden">Emoji, live</h2>
  <div class="live">
    <Sorting {session} />
    <div class="stack">
      <Captions {session} />
      <LiveFigure {session} />
    </div>
  </div>
  <Recipe {session} />
</section>

<style>
  .live {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    gap: 0.7rem;
  }

  .live > .stack {
    grid-template-rows: auto 1fr;
  }

  @media (width < 62rem) {
    .live {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
