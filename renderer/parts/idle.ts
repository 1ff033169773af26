/** A page that never falls idle is not waited for. */
const MOST_MS_TO_IDLE = 1000;

/** Runs work once the page has nothing else to do. Safari cannot tell when that is. */
export function whenIdle(work: () => void): void {
  if ('requestIdleCallback' in window) requestIdleCallback(work, { timeout: MOST_MS_TO_IDLE });
  else setTimeout(work);
}
