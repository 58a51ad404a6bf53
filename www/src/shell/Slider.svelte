<!-- @component A labelled slider, with its value in words. -->
<script lang="ts">
  import { getApp } from "../state/app.js";

  interface Props {
    label: string;
    /** The setting that it changes, by which a link can name it. */
    name?: string | undefined;
    value: number;
    /** The least value, the greatest, and the step. */
    range: readonly [number, number, number];
    /** The value, in words. */
    text: string;
    /** What its two ends mean. */
    ends?: readonly [string, string];
    onslide: (value: number) => void;
  }

  const { label, name, value, range, text, ends = ["", ""], onslide }: Props = $props();
  const { address, panels } = getApp();
  const id = $props.id();
  const [min, max, step] = $derived(range);

  function slide(to: number): void {
    // The browser shows a value that lies between two steps at the nearest one.
    const position = (at: number): number =>
      Math.round((Math.min(max, Math.max(min, at)) - min) / step);
    address.move(id, position(value), position(to), () => onslide(to));
  }
</script>

<div class="slider" {@attach panels.markControl(label, name)}>
  <label for={id}><b>{label}</b></label>
  <input
    {id}
    type="range"
    {min}
    {max}
    {step}
    {value}
    aria-valuetext={text}
    style:--filled={Math.min(1, Math.max(0, (value - min) / (max - min)))}
    oninput={(event) => slide(event.currentTarget.valueAsNumber)}
  />
  <div class="ends note">
    <span>{ends[0]}</span>
    <b class="number">{text}</b>
    <span>{ends[1]}</span>
  </div>
</div>

<style>
  .slider {
    display: grid;
    align-content: center;
    min-width: 0;
    container-type: inline-size;
  }

  @container (width < 13rem) {
    label {
      font-size: 0.8rem;
    }

    span {
      visibility: hidden;
      width: 0;
      overflow: hidden;
      white-space: nowrap;
    }
  }

  .ends {
    display: grid;
    grid-auto-flow: column;
    grid-template-columns: 1fr auto 1fr;
    align-items: baseline;
  }

  .number {
    color: var(--ink);
    font-size: 0.9rem;
  }

  span:last-child {
    text-align: right;
  }

  input {
    --edge-at: calc(0.7rem + var(--filled) * (100% - 1.4rem));

    width: 100%;
    height: 1.75rem;
    margin: 0;
    appearance: none;
    background: linear-gradient(90deg, var(--indirect) var(--edge-at), var(--edge) 0) center / 100%
      0.35rem no-repeat;
    cursor: pointer;
  }

  /* A browser drops a whole rule for one selector that it does not know, so these stay apart. */
  input::-webkit-slider-thumb {
    width: 1.4rem;
    height: 1.4rem;
    border: 0.3rem solid var(--indirect);
    border-radius: 50%;
    appearance: none;
    background: var(--card);
  }

  input::-moz-range-thumb {
    width: 0.8rem;
    height: 0.8rem;
    border: 0.3rem solid var(--indirect);
    border-radius: 50%;
    background: var(--card);
  }
</style>
