import * as fc from 'fast-check';
import { assert, expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { ledgerDesk, line } from './desk.ts';
import { SimpleLedger } from './simple-ledger.ts';
import { seeded } from '../seed.ts';

const [NODES, SEQUENCES] = [
  ['EAST', 'WEST'],
  [0, 1, 2, 3],
];
const DAYS = ['2026-03-10', '2026-04-01', '2026-04-02', '2026-05-20'];

const statement = fc
  .record({
    node: fc.constantFrom(...NODES),
    seq: fc.constantFrom(...SEQUENCES),
    variant: fc.constantFrom(0, 0, 0, 0, -700),
    day: fc.constantFrom(...DAYS),
  })
  .map(({ node, seq, variant, day }) => ({
    node,
    seq,
    day,
    amount: 500 + 37 * seq * (seq % 2 ? 1 : -1) + variant,
    month: day.slice(0, 7),
    isLate: day > '2026-04-01',
  }));

const step = fc.oneof(
  fc.record({
    lines: fc.uniqueArray(statement, { minLength: 1, maxLength: 4, selector: (own) => `${own.node}${own.amount}` }),
  }),
  fc.record({ verb: fc.constantFrom('approve', 'approve', 'reject'), pick: fc.nat() }),
  { weight: 1, arbitrary: fc.record({ close: fc.constantFrom('2026-03', '2026-04', '2026-05') }) },
);

async function take(desk, simple, { lines, verb, pick, close }) {
  const waiting = await desk.waiting();
  if (lines) {
    await desk.load(...lines.map(({ seq, amount, day, node }) => line(seq, amount, day, node)));
    simple.import(lines);
  } else if (verb && waiting.length > 0) {
    await desk.decide(verb, waiting[pick % waiting.length].id);
    simple.decide(verb, waiting[pick % waiting.length]);
  } else if (close) {
    const closing = desk.call('ledger.close', { period: close, reason: 'Month-end' });
    const hasConflicts = waiting.some(({ reason }) => reason === 'conflict');
    const code = close <= simple.closed ? 'ledger.closed' : hasConflicts ? 'ledger.conflicts' : undefined;
    if (code) return assert.equal((await refusalOf(closing)).code, code);
    await closing;
    simple.closed = close;
  }
}

const totalsOf = async (desk) =>
  Object.fromEntries((await desk.call('ledger.periods', {})).gl.map(({ period, total }) => [period, Number(total)]));

test('random imports, decisions and closes agree with a simple model, and always balance', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 16 }), async (steps) => {
    const desk = ledgerDesk();
    const simple = new SimpleLedger(NODES, SEQUENCES);
    for (const one of steps) {
      const closedBefore = Object.entries(await totalsOf(desk)).filter(([period]) => period <= simple.closed);
      const through = simple.closed;
      await take(desk, simple, one);

      const waiting = (await desk.waiting()).map(({ node, seq, amount, delta, reason }) =>
        [node, seq, Number(amount), Number(delta), reason].join(),
      );
      expect(waiting.sort()).toEqual(simple.waiting().sort());
      expect(await desk.call('ledger.balance', {})).toMatchObject({ ...simple.balance(), ties: true });
      const totals = await totalsOf(desk);
      expect(totals).toEqual(simple.periods);
      expect(Object.entries(totals).filter(([period]) => period <= through)).toEqual(closedBefore);
    }
    expect((await desk.call('audit.verify', {})).problems).toEqual([]);
  });
  await fc.assert(property, seeded(25));
});
