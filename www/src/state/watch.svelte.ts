import { untrack } from "svelte";

/**
 * Calls `work` now, and whenever `key` gives another text. The signal of the call before is then
 * aborted. What `work` reads is not tracked.
 */
export function watch(key: () => string, work: (stale: AbortSignal) => void): void {
  const current = $derived(key());
  $effect(() => {
    void current;
    const stale = new AbortController();
    untrack(() => work(stale.signal));
    return () => stale.abort();
  });
}
