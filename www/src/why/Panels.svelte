<!-- @component The live panels: one world, one image in it, and one training run. -->
<script lang="ts">
  import Theta from "../shell/Theta.svelte";
  import { getApp } from "../state/app.js";
  import { Training } from "../state/training.svelte.js";
  import { World } from "../state/world.svelte.js";
  import Captions from "./Captions.svelte";
  import Embeddings from "./Embeddings.svelte";
  import Images from "./Images.svelte";
  import Player from "./Player.svelte";
  import Routes from "./Routes.svelte";
  import Scores from "./Scores.svelte";

  /** Called once its panels have been drawn. */
  const { onalive }: { onalive: () => void } = $props();
  const { lab, address } = getApp();
  const world = new World(lab, address);
  const training = new Training(address, {
    fit: () => address.reading.fit_key,
    view: () => `${address.reading.live_key} ${JSON.stringify(world.image)}`,
    frame: (step, signal) => lab.snapshot(address.reading.link, step, world.image, signal),
    followsDrags: true,
  });

  $effect(() => {
    if (world.scene.isStale || world.probe.isStale) return undefined;
    const timer = setTimeout(onalive, 100);
    return () => clearTimeout(timer);
  });
</script>

<section>
  <h2 class="visually-hidden">The direct and indirect predictors</h2>
  <div style:grid-area="routes"><Routes probe={world.probe.value} /></div>
  <div class="card theta"><Theta /></div>
  <div style:grid-area="images"><Images {world} snapshot={training.snapshot.value} /></div>
  <div style:grid-area="captions"><Captions {world} /></div>
  <div style:grid-area="embeddings"><Embeddings snapshot={training.snapshot} /></div>
  <div class="card side">
    <Scores exact={world.exact} snapshot={training.snapshot.value} />
    <Player {training} />
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template-areas:
      "routes routes routes theta"
      "images captions embeddings side";
    grid-template-columns: repeat(3, minmax(0, 1fr)) minmax(17.5rem, 1fr);
    gap: 0.7rem;
  }

  section > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  .theta {
    grid-area: theta;
    border-color: var(--indirect);
  }

  .side {
    grid-area: side;
    align-content: space-between;
    gap: 0.7rem;
  }

  @media (width < 62rem) {
    section {
      grid-template-areas:
        "theta theta"
        "images captions"
        "routes routes"
        "embeddings side";
      grid-template-columns: repeat(2, minmax(0, 1fr));
      gap: 0.5rem;
    }
  }

  @media (width < 38rem) {
    section {
      grid-template-areas: "theta theta" "images captions" "routes routes" "side side" "embeddings embeddings";
    }
  }
</style>
