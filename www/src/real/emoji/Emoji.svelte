<!-- @component A tiny CLIP, pre-trained in the page on emoji, and what it makes of unseen ones. -->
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
    text="A tiny CLIP learns here from emoji and their captions, with no labels. Then it sorts pictures that it has never seen by your prompts. Deleting caption words plays the part of θ."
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
