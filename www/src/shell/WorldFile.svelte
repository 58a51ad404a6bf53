<!-- @component A button that loads a finite world's file. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import OpenFile from "./OpenFile.svelte";

  interface Props {
    label: string;
    /** Is called with the value of the setting `world`, and may throw to refuse the file. */
    onload: (world: string) => void;
  }

  const { label, onload }: Props = $props();
  const { lab } = getApp();
</script>

<OpenFile {label} onopen={(file) => onload(lab.loadWorld(file))} />
