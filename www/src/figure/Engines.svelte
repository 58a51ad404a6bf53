<!-- @component Times both engines on this device, on small jobs and large. -->
<script lang="ts">
  import type { Result } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { messageOf } from "../words.js";

  const { lab, sweep } = getApp();
  const JOBS = lab.engineJobs();
  const ENGINES = ["cpu", "webgpu"] as const;

  let times = $state<Record<string, string>>({});
  let reasons = $state<Record<string, string>>({});
  let timing = $state.raw<AbortController>();

  async function time(link: string, engine: string, signal: AbortSignal): Promise<Result> {
    const once = (): Promise<Result> => {
      return lab.run(lab.edit(link, { engine }).link, {
        signal,
        reuse: false,
        onProgress: (progress) => (reasons[engine] = progress.engine.reason),
      });
    };
    // The first run starts workers, or compiles shaders.
    const first = await once();
    return first.engine.fellBack ? first : once();
  }

  async function start(): Promise<void> {
    const { signal } = (timing = new AbortController());
    [times, reasons] = [{}, {}];
    for (const [name, link] of JOBS) {
      for (const engine of ENGINES) {
        const cell = `${name} ${engine}`;
        times[cell] = "…";
        try {
          const { seconds, engine: status } = await time(link, engine, signal);
          times[cell] = status.fellBack ? "not available" : `${seconds.toFixed(3)} s`;
          reasons[engine] = status.reason;
        } catch (error) {
          times[cell] = signal.aborted ? "" : messageOf(error);
        }
      }
    }
    timing = undefined;
  }
</script>

<details class="card">
  <summary><b>Which engine is faster on this device?</b></summary>
  <table>
    <thead>
      <tr><th>Job</th><th>CPU</th><th>WebGPU</th></tr>
    </thead>
    <tbody>
      {#each JOBS as [name, link] (name)}
        <tr>
          <th scope="row">{name}<br /><code class="note">{link.replaceAll("&", " ")}</code></th>
          {#each ENGINES as engine (engine)}<td class="number">
              {times[`${name} ${engine}`]}
            </td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <!-- A sweep would share the cores, and spoil the times. -->
  <button
    disabled={!timing && sweep.status === "running"}
    onclick={() => (timing ? timing.abort() : start())}
  >
    {timing ? "Stop timing" : "Time both engines"}
  </button>
  {#each Object.entries(reasons) as [engine, reason] (engine)}<p class="note">{reason}</p>{/each}
</details>

<style>
  details {
    margin-top: 0.7rem;
  }

  table {
    width: min(52rem, 100%);
    margin: 0.5rem 0;
    border-collapse: collapse;
  }

  th,
  td {
    padding: 0.3rem 0.6rem 0.3rem 0;
    border-bottom: 1px solid var(--line);
    font-weight: 500;
    text-align: left;
  }

  button {
    margin-bottom: 0.4rem;
  }
</style>
