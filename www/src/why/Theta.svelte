<script lang="ts">
  import { getApp } from "../state/app.js";

  const { address } = getApp();
  const id = $props.id();
  const theta = $derived(address.reading.live.theta);
  // While the figure sweeps θ, the slider picks the world on show and leaves the sweep alone.
  const name = $derived(address.reading.swept.includes("theta") ? "live_theta" : "theta");
</script>

<div class="card">
  <div class="ends">
    <label for={id}><b>How much does the caption tell?</b></label>
  </div>
  <input
    {id}
    type="range"
    min="0"
    max="1"
    step="0.01"
    value={theta}
    style:--filled={theta}
    oninput={(event) => address.slide({ [name]: event.currentTarget.value })}
  />
  <div class="ends note">
    <span>nothing</span>
    <b class="number">θ = {theta.toFixed(2)}</b>
    <span>all that matters</span>
  </div>
</div>

<style>
  .card {
    display: grid;
    align-content: center;
    gap: 0.3rem;
    border-color: var(--indirect);
  }

  .ends {
    display: grid;
    grid-auto-flow: column;
    grid-template-columns: 1fr auto 1fr;
    align-items: baseline;
  }

  label {
    grid-column: 1 / -1;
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
    height: 2rem;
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
