<!-- @component One picture of the sheet, whose address `Emoji.svelte` sets. A mistake is framed. -->
<script lang="ts">
  interface Props {
    tile: number;
    /** The pictures in a row of the sheet. */
    across: number;
    title?: string;
    isWrong?: boolean;
  }

  const { tile, across, title, isWrong = false }: Props = $props();
</script>

<span
  class={{ wrong: isWrong }}
  {title}
  style:background-position="{-32 * (tile % across)}px {-32 * Math.floor(tile / across)}px"
></span>

<style>
  span {
    display: block;
    flex: none;
    width: 32px;
    height: 32px;
    border-radius: 4px;
    background-color: #fff;
    background-image: var(--sheet);
    forced-color-adjust: none;
  }

  .wrong {
    outline: 2px solid var(--alarm);
    outline-offset: -1px;
  }
</style>
