<!-- @component A clear button over one row of a chart. The chart stays a plain picture that can be downloaded. -->
<script lang="ts">
  interface Props {
    top: number;
    height: number;
    label: string;
    onclick: () => void;
  }

  const { top, height, label, onclick }: Props = $props();
</script>

<button aria-label={label} title={label} style:top="{top}px" style:height="{height}px" {onclick}
></button>

<style>
  button {
    position: absolute;
    left: 0;
    width: 100%;
    min-height: 0;
    border-color: transparent;
    background: none;
    outline-offset: -2px;
  }

  button:hover:enabled {
    border-color: var(--edge);
    background: color-mix(in srgb, var(--ink) 4%, transparent);
  }
</style>
