import { periodOfDay, periodText } from '../../ledger/periods.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { fixedText } from '../../base/values/units.ts';
import type { DemoDesk } from './desk.ts';
import { DEMO_NODES } from './prices.ts';

const HEADER = 'SETTLEMENT_CYCLE_ID,OPERATING_DAY,POSTING_DATE,NODE_ID,AMOUNT,REVISION_SEQ';
const WEEKS = 15;

/** For each cycle: its nodes, a day's usual cents, and the days after which each statement comes. */
const CYCLES = [
  { cycle: 'DA', nodes: 4, cents: 4_800_000, lags: [2, 14, 28, 55] },
  { cycle: 'RT', nodes: 4, cents: 900_000, lags: [3, 16, 40, 58] },
  { cycle: 'FTR', nodes: 2, cents: -650_000, lags: [4, 35] },
  { cycle: 'CAP', nodes: 1, cents: 2_100_000, lags: [5, 60] },
];

interface Statement {
  cycle: string;
  day: number;
  posted: number;
  node: string;
  cents: number;
  seq: number;
}

function chainOf(terms: (typeof CYCLES)[number], node: string, day: number, random: () => number): Statement[] {
  // Now and then a meter correction follows the Final, so that two late lines wait together.
  const lags = terms.lags.length === 4 && random() < 0.08 ? [...terms.lags, 66] : terms.lags;
  let cents = Math.round(terms.cents * (0.6 + 0.8 * random()));
  return lags.map((lag, seq) => {
    const swing = random() < 0.03 ? 0.08 : 0.012 / seq;
    if (seq > 0) cents += Math.round(terms.cents * swing * (random() - 0.45));
    return { cycle: terms.cycle, day, posted: day + lag, node, cents, seq };
  });
}

const csvOf = (lines: readonly Statement[]): string =>
  [
    HEADER,
    ...lines.map(({ cycle, day, posted, node, cents, seq }) =>
      [cycle, isoDate(day), isoDate(posted), node, fixedText(cents, 2), seq].join(),
    ),
  ].join('\n');

async function monthEnd({ call, as, file }: DemoDesk, day: number): Promise<void> {
  const period = periodText(periodOfDay(day) - 1);
  as('approver1', `${isoDate(day)}T15:10:00Z`);
  await call('review.decide', {
    verb: 'approve',
    lines: { view: { filters: [{ column: 'postingDate', test: 'below', values: [`${isoDate(day).slice(0, 8)}01`] }] } },
    reason: `Ordinary Finals of ${period}, agreed to PJM's monthly bill.`,
  });
  as('analyst1', `${isoDate(day)}T15:40:00Z`);
  await call('ledger.journal', { out: file(`journal-${period}.csv`, ''), period });
  as('approver1', `${isoDate(day)}T16:30:00Z`);
  await call('ledger.close', { period, reason: 'Month-end: the journal is uploaded, and the payable ties.' });
}

/** Weekly statements with ordinary revisions, closed months, stacked late lines, a dispute and a conflict. */
export async function demoLedger(desk: DemoDesk): Promise<void> {
  const { call, as, file, random } = desk;
  const last = dayOfIso(desk.today);
  const first = last - WEEKS * 7;
  const all = CYCLES.flatMap((terms) =>
    DEMO_NODES.slice(0, terms.nodes).flatMap((node) =>
      Array.from({ length: last - first }, (_, step) => chainOf(terms, node, first + step, random)).flat(),
    ),
  );
  const lineAt = (cycle: string, age: number, seq: number): Statement =>
    all.filter((line) => line.cycle === cycle && line.day === last - age && line.seq === seq)[0];
  const disputed = lineAt('RT', 60, 3);
  disputed.cents += 1_842_075;
  lineAt('DA', 20, 1).cents += 1_265_040;
  const reissued = { ...lineAt('DA', 10, 0), posted: last };
  reissued.cents += 41_260;

  for (let day = first + 7; day <= last; day += 7) {
    const lines = all.filter(({ posted }) => posted > day - 7 && posted <= day);
    as('analyst1', `${isoDate(day)}T11:30:00Z`);
    const content = csvOf(day === last ? [...lines, reissued] : lines);
    await call('ledger.import', { files: [file(`pjm-settlement-${isoDate(day)}.csv`, content)] });
    if (day < last && periodOfDay(day - 4) > periodOfDay(day - 11) && day - 11 > first) await monthEnd(desk, day);
  }

  const waiting = await call('review.list', {});
  const ids = waiting
    .filter(
      ({ node, cycle, operatingDay }) =>
        node === disputed.node && cycle === 'RT' && operatingDay === isoDate(disputed.day),
    )
    .map(({ id }) => id);
  as('approver1', `${desk.today}T11:50:00Z`);
  await call('review.decide', {
    verb: 'reject',
    lines: { ids: ids.slice(0, 1) },
    reason: 'The Final bills 412 MWh more than our revenue meter shows for hours 17 to 19.',
  });
}
