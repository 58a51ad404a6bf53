<script lang="ts">
  const PATHS = {
    play: "M5 3l8 5-8 5z",
    pause: "M5.5 3.5v9M10.5 3.5v9",
    step: "M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9",
    reset: "M3 3v3.5h3.5M3.3 6.5a5 5 0 1 1 .2 3.7",
    download: "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10",
    settings: "M2 5h12M2 11h12M6 3v4M10.5 9v4",
    link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3 3 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3 3 0 0 1-4.5-4.5L4.5 7",
    theme: "M13.5 9.5A5.7 5.7 0 1 1 6.5 2.5a4.6 4.6 0 0 0 7 7z",
    teach: "M2 3h12v8H2zM8 11v1.5M5.5 14L8 12.5l2.5 1.5",
    table: "M2.5 3.5h11v9h-11zM2.5 6.5h11M6.5 3.5v9",
    close: "M4 4l8 8M12 4l-8 8",
  };

  const { name }: { name: keyof typeof PATHS } = $props();
</script>

<svg width="16" height="16" viewBox="0 0 16 16" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
