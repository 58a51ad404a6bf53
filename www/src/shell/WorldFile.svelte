<!-- @component A button that loads a finite world's file. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import OpenFile from "./OpenFile.svelte";

  interface Props {
    label: string;
    /** Gets the value of the setting `world`. It may throw to refuse it. */
    onload: (world: string) => void;
  }

  const { label, onload }: Props = $props();
  const { lab } = getApp();
</script>

<OpenFile {label} onopen={(file) => onload(lab.loadWorld(file))} />
