import type { Item } from '../../recon/review/grid/items.ts';
import { isoDate } from '../../base/values/days.ts';
import { businessDays, type DemoDesk } from './desk.ts';
import { confirmationOf, csvOf, HABITS, tradesOf, type Trade } from './trade-files.ts';

const DAYS = 22;
/** Counted back from the last day. */
const [DISPUTED_ON, CORRECTED_ON, SIGNED_OFF_UNTIL] = [17, 8, 4];
/** It confirms a day late now and then, and has sent nothing yet on the last day. */
const LAGGARD = 'HALYARD';

const byId = (items: readonly Item[]): { ids: string[] } => ({ ids: items.map(({ id }) => id) });

/** What a careful analyst does with an ordinary day's few breaks. */
async function review({ call, as, file, random }: DemoDesk, date: string, daysLeft: number): Promise<void> {
  as('analyst1', `${date}T13:20:00Z`);
  const { items } = await call('breaks.list', { model: 'trades', state: 'open' });
  const differing = items.filter(({ status, cause }) => status.endsWith('_break') && cause === null);
  const [largest] = differing;
  if (
    largest &&
    daysLeft <= DISPUTED_ON &&
    (await call('disputes.list', {})).every(({ subject }) => subject !== 'breaks')
  ) {
    const about = { breaks: byId(differing.filter(({ key }) => key.counterparty_id === largest.key.counterparty_id)) };
    await call('breaks.note', {
      ...about,
      text: "The broker's tape agrees with our figure. Their desk will not amend.",
    });
    await call('disputes.package', { about, out: file('dispute.zip', '') });
  } else if (largest && daysLeft < 12 && random() < 0.5) {
    await call('breaks.note', { breaks: byId([largest]), text: 'Asked their back office for the deal ticket.' });
    await call('breaks.set', {
      breaks: byId([largest]),
      state: 'investigating',
      assignee: random() < 0.5 ? 'analyst1' : 'analyst2',
    });
  } else if (largest) {
    await call('breaks.set', {
      breaks: byId(differing),
      state: 'accepted',
      reason: 'Their figure is right; the trader has amended the ticket.',
    });
  }
  if (daysLeft < SIGNED_OFF_UNTIL) return;
  as('approver1', `${date}T14:45:00Z`);
  await call('breaks.signOff', {
    model: 'trades',
    date,
    reason: 'Reviewed. What is open has an owner or awaits a confirmation.',
  });
}

/** A month of mornings: each counterparty sends its own file, and every cause turns up in the last days. */
export async function demoTrades(desk: DemoDesk): Promise<void> {
  const { call, as, file, random } = desk;
  let count = 4_810_000;
  const nextId = (): string => `TRD-${String(++count).padStart(8, '0')}`;
  let late: Trade[] = [];
  for (const [place, day] of businessDays(desk.today, DAYS).entries()) {
    const [date, daysLeft] = [isoDate(day), DAYS - 1 - place];
    const books = Object.entries(HABITS).map(([party, { days, slip }]) => {
      const ours = tradesOf(party, day, random, nextId);
      let theirs = ours
        .map((trade) => confirmationOf(trade, random()))
        .flatMap((trade) => (daysLeft < days ? slip(trade) : trade));
      if (party === LAGGARD)
        [theirs, late] =
          place % 3 === 1 ? [[...late, ...theirs.slice(4)], theirs.slice(0, 4)] : [[...late, ...theirs], []];
      return { party, ours, theirs, name: `${party.toLowerCase()}-confirms-${date}.csv` };
    });
    const confirms = (name: string, rows: readonly Trade[]) => ({ source: 'external', path: file(name, csvOf(rows)) });
    const [first, ...others] = books.filter(({ party }) => party !== LAGGARD || daysLeft > 0);
    const stale = first.theirs.map((trade, row) =>
      row % 9 === 0 ? { ...trade, price_usd: first.theirs[0].price_usd } : trade,
    );
    const files = [
      { source: 'internal', path: file(`etrm-trades-${date}.csv`, csvOf(books.flatMap(({ ours }) => ours))) },
      confirms(first.name, daysLeft === CORRECTED_ON ? stale : first.theirs),
      ...others.map(({ name, theirs }) => confirms(name, theirs)),
    ];
    as('scheduler', `${date}T11:00:00Z`);
    await call('runs.reconcile', { model: 'trades', date, files });
    if (daysLeft === CORRECTED_ON) {
      as('analyst1', `${date}T12:40:00Z`);
      await call('runs.reconcile', {
        model: 'trades',
        date,
        drop: [first.name],
        files: [confirms(first.name.replace('.csv', '-corrected.csv'), first.theirs)],
      });
    }
    if (daysLeft > 0) await review(desk, date, daysLeft);
  }
}
