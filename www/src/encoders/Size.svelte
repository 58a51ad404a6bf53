<!-- @component Buttons for a size that only training can answer, which is too slow to follow a slider. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Choice from "../shell/Choice.svelte";
  import { getApp } from "../state/app.js";

  interface Props {
    label: string;
    name: "embedding_dim" | "batch";
    sizes: number[];
  }

  const { label, name, sizes }: Props = $props();
  const { address } = getApp();
  const value = $derived(address.reading.live[name]);
  // A link's own size stays on offer, so that the reader can go back to it.
  const first = untrack(() => value);
</script>

<div>
  <b aria-hidden="true">{label}</b>
  <Choice
    {label}
    {name}
    options={Object.fromEntries([...sizes, first, value].map((size) => [size, String(size)]))}
    value={String(value)}
    onchoose={(size) => address.show({ [name]: size })}
  />
</div>

<style>
  div {
    display: grid;
    gap: 0.25rem;
  }
</style>
