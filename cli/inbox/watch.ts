import { watch, type FSWatcher } from 'node:fs';

/** Milliseconds by which a sweep follows a file's settling, so that a burst of events is one sweep. */
const GRACE = 250;

/**
 * Sweeps until the process is ended: every so often, and once a folder's files have settled after a change.
 * `sweep` gives the folders to listen to until the next.
 */
export async function keepSweeping(
  seconds: { every: number; settle: number },
  sweep: () => Promise<string[]>,
): Promise<never> {
  for (;;) {
    const folders = await sweep();
    const watchers: FSWatcher[] = [];
    const timers: NodeJS.Timeout[] = [];
    await new Promise((wake) => {
      timers.push(setTimeout(wake, seconds.every * 1000));
      const onEvent = (): void => void (timers[1] ??= setTimeout(wake, seconds.settle * 1000 + GRACE));
      for (const folder of new Set(folders)) {
        try {
          watchers.push(watch(folder, onEvent).on('error', onEvent));
        } catch {
          // The timer serves a folder that gives no events, and the sweep reports one that has gone.
        }
      }
    });
    for (const timer of timers) clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  }
}
