<!-- @component A scene's picture, which fills the width that it is given. -->
<script lang="ts" module>
  const sources: Record<number, string> = {};
</script>

<script lang="ts">
  import { getApp } from "../state/app.js";

  interface Props {
    /** The scene's position in the lab's list. */
    scene: number;
    /** Whether the text beside it already says what it shows. */
    isDecorative?: boolean;
  }

  const { scene, isDecorative = false }: Props = $props();
  const { lab } = getApp();

  function source(at: number): string {
    return (sources[at] ??= `data:image/svg+xml,${encodeURIComponent(lab.scenePicture(at))}`);
  }
</script>

<img
  src={source(scene)}
  alt={isDecorative ? "" : lab.scenes.scenes[scene]?.description}
  width="100"
  height="100"
  draggable="false"
/>

<style>
  img {
    display: block;
    width: 100%;
    height: auto;
    border-radius: 7%;
  }
</style>
