<!-- @component A slider for a size, which moves between a few round values. -->
<script lang="ts">
  import Slider from "./Slider.svelte";

  interface Props {
    label: string;
    name?: string;
    value: number;
    steps: readonly number[];
    onslide: (value: number) => void;
  }

  const { label, name, value, steps, onslide }: Props = $props();
</script>

<Slider
  {label}
  {name}
  value={steps.filter((each) => each < value).length}
  range={[0, steps.length - 1, 1]}
  text={value.toLocaleString("en")}
  onslide={(step) => onslide(steps[step] ?? value)}
/>
