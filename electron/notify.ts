import { Notification } from 'electron';
import type { Reply, Request } from '../core/app/host/protocol.ts';
import type { OutputOf } from '../core/app/map.ts';

/**
 * Tells the desktop of a sweep that took files, or found something amiss that the last did not. It reads the core's
 * replies, so the page has no way to raise a notification of its own.
 */
export function sweepNotifier(onClick: () => void): (request: Request, reply: Reply) => void {
  let known = new Set<string>();
  /** Held, or its click would be lost with it. */
  let shown: Notification | undefined;
  return ({ name }, reply) => {
    if (name !== 'inbox.run' || !('output' in reply)) return;
    const { taken, late, missed, refused, headline } = reply.output as OutputOf<'inbox.run'>;
    const amiss = [...late, ...missed, ...refused].map((item) => JSON.stringify(item));
    const isNews = taken.length > 0 || amiss.some((item) => !known.has(item));
    known = new Set(amiss);
    if (!isNews || !Notification.isSupported()) return;
    shown?.close();
    shown = new Notification({ title: 'Tieout inbox', body: headline, silent: amiss.length === 0 });
    shown.on('click', onClick).show();
  };
}
