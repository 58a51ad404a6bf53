<!-- @component One of a few words, side by side. -->
<script lang="ts" generics="Value extends string">
  import { getApp } from "../state/app.js";

  interface Props {
    label: string;
    /** The setting that it changes, by which a link can name it. */
    name?: string | undefined;
    options: Record<Value, string>;
    value: Value;
    onchoose: (value: Value) => void;
  }

  const { label, name, options, value, onchoose }: Props = $props();
  const { address, panels } = getApp();
  const id = $props.id();
</script>

<div role="group" aria-label={label} {@attach panels.markControl(label, name)}>
  {#each Object.keys(options) as Value[] as option (option)}
    <button
      aria-pressed={option === value}
      onclick={() => address.move(id, value, option, () => onchoose(option))}
    >
      {options[option]}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    padding: 2px;
    border-radius: 0.55rem;
    background: var(--line);
  }

  button {
    flex: auto;
    min-height: 1.75rem;
    padding: 0 0.6rem;
    border-color: transparent;
    background: none;
    font-size: 0.82rem;
  }

  [aria-pressed="true"] {
    border-color: var(--edge);
    background: var(--card);
    font-weight: 620;
  }

  @media (pointer: coarse) {
    button {
      min-height: 2.25rem;
    }
  }
</style>
