<!-- @component How the sweep is going, on which engine, and whether it matches its link. -->
<script lang="ts">
  import Choice from "../shell/Choice.svelte";
  import { getApp } from "../state/app.js";
  import { counted, duration } from "../words.js";
  import Verdict from "./Verdict.svelte";
  import { tally } from "./words.js";

  const { address, panels, sweep } = getApp();
  const ENGINES = { auto: "Auto", cpu: "CPU", webgpu: "WebGPU" };

  const engine = $derived(sweep.progress?.engine);
  const isDownloading = $derived(engine?.download !== undefined && sweep.status === "running");
  let showsEngine = $state(false);
  const id = $props.id();
  const summary = $derived.by(() => {
    const { status, plan, progress, result } = sweep;
    if (!plan) return status === "failed" ? "This experiment cannot run" : "";
    if (sweep.isStale) return "Waiting for the slider to stop";
    const runs = counted(plan.runs, "run");
    const sofar = tally(plan, progress);
    if (sweep.isFromFile) return `Opened from a file: ${counted(plan.rows, "row")}`;
    if (result) {
      const reused = result.reused > 0 ? `, ${result.reused} of them reused from earlier` : "";
      return `Done in ${duration(result.seconds)}${plan.runs > 0 ? `: ${runs}${reused}` : ""}`;
    }
    if (status === "waiting") {
      const time = sweep.pace
        ? `, or about ${duration(sweep.pace * plan.work)} on this device`
        : "";
      return `Ready: ${plan.runs > 0 ? `${runs}, ` : ""}${counted(plan.rows, "result row")}. This takes ${Number(plan.work.toPrecision(2))} times as much computation as Figure 2${time}.`;
    }
    if (status !== "running") return `Stopped after ${sofar}`;
    const left = progress?.secondsLeft;
    const doing = plan.runs > 0 ? `Trained ${sofar}` : `Computed ${sofar}`;
    return left === undefined ? doing : `${doing}, about ${duration(Math.ceil(left))} left`;
  });
</script>

<div class="card" {@attach panels.markControl("Run and cancel", "run")}>
  <div class="row">
    <b class="number" data-testid="progress">{summary}</b>
    <progress aria-label="The figure’s progress" value={sweep.progress?.share ?? 0}></progress>
    {#if sweep.isFromFile}<button onclick={() => sweep.start()}>Run it again</button>
    {:else if sweep.plan && !sweep.result}
      {const isRunning = $derived(sweep.status === "running")}
      <button
        class={{ primary: !isRunning }}
        onclick={() => (isRunning ? sweep.cancel() : sweep.start())}
      >
        {isRunning ? "Cancel" : sweep.status === "waiting" ? "Run" : "Continue"}
      </button>
    {/if}
    <button
      class="inline note extra"
      aria-expanded={showsEngine}
      aria-controls={id}
      onclick={() => (showsEngine = !showsEngine)}
    >
      Engine
    </button>
  </div>
  <!-- A fallback is news, so it is shown without being asked for. -->
  <div {id} class="row engine" hidden={!showsEngine && !engine?.fellBack && !isDownloading}>
    {#if showsEngine}
      <Choice
        label="Where the encoders train"
        options={ENGINES}
        value={address.reading.live.engine}
        onchoose={(engine) => address.edit({ engine })}
      />
    {/if}
    <p class={engine?.fellBack ? "problem" : "note"} data-testid="engine" aria-live="polite">
      {engine?.reason ?? "\u00a0"}
    </p>
    {#if isDownloading}
      <progress aria-label="The WebGPU engine’s download" value={engine?.download}></progress>
    {/if}
  </div>
  {#if sweep.error}<p class="problem" role="alert">{sweep.error}</p>{/if}
  <Verdict verdict={sweep.result?.verdict} />
</div>

<style>
  .engine {
    margin-top: 0.5rem;
  }

  [hidden] {
    display: none;
  }

  button.note {
    min-height: 1.5rem;
  }

  b {
    min-width: min(18rem, 100%);
  }

  progress {
    flex: 1;
    min-width: 3rem;
    height: 0.35rem;
    overflow: hidden;
    border: 0;
    border-radius: 1rem;
    appearance: none;
    background: var(--line);
  }

  progress::-webkit-progress-bar {
    background: none;
  }

  progress::-webkit-progress-value {
    background: var(--indirect);
  }

  progress::-moz-progress-bar {
    background: var(--indirect);
  }
</style>
