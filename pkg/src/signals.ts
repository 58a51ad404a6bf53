/**
 * A controller that is also aborted by any of the `parents`. It stands in for `AbortSignal.any`,
 * which Safari lacks before 17.4. Abort it when its work is over, so that the parents release it.
 */
export function childController(...parents: (AbortSignal | undefined)[]): AbortController {
  const child = new AbortController();
  for (const parent of parents) {
    if (parent?.aborted) child.abort(parent.reason);
    parent?.addEventListener("abort", () => child.abort(parent.reason), { signal: child.signal });
  }
  return child;
}
