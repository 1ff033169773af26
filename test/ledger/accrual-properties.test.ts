import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { accrualDesk, lastDay } from '../month-end/desk.ts';
import { seeded } from '../seed.ts';
import { billText } from './bill-files.ts';

const MONTHS = ['2026-02', '2026-03', '2026-04', '2026-05'];
const BILLED = [0, 1, 2];
const dollars = fc.integer({ min: -50, max: 900 });

const other = fc.record({
  kind: fc.constantFrom(
    'calculate',
    'calculate',
    'journal',
    'journal',
    'journal',
    'close',
    'protest',
    'recover',
    'recover',
  ),
  month: fc.constantFrom(...BILLED),
  amount: dollars,
});

/** Every month's bill comes at some point, in any order, and each adjusts the first month. */
const histories = fc
  .tuple(fc.array(other, { minLength: 10, maxLength: 16 }), fc.tuple(dollars, dollars, dollars))
  .map(([steps, bills]) => [...steps, ...bills.map((amount, month) => ({ kind: 'bill', month, amount }))])
  .chain((steps) => fc.shuffledSubarray(steps, { minLength: steps.length }));

const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
const cost = (rows) => sum(rows.filter((row) => row.GL_ACCOUNT !== '2100').map((row) => row.DEBIT - row.CREDIT));

test("accruals and their reversals net to zero, and each month's cost ends at its bills", async () => {
  const property = fc.asyncProperty(histories, async (steps) => {
    const desk = accrualDesk();
    const [estimates, bills, rows] = [[0, 0, 0], new Map<number, number>(), []];
    const checks: [found: unknown, expected: unknown][] = [];
    let closed = -1;
    const adjustments = () => 25 * [1, 2].filter((month) => bills.has(month)).length;
    const best = (month) =>
      bills.has(month) ? bills.get(month) + (month === 0 ? adjustments() : 0) : estimates[month];
    const entriesOf = (month) => rows.filter((row) => row.DESCRIPTION.includes(` ${MONTHS[month]},`));
    async function posted(month, through = '9999') {
      const lines = (await desk.exported()).filter(
        (row) => row.ACCRUAL_PERIOD === MONTHS[month] && row.GL_PERIOD <= through,
      );
      return sum(lines.map((row) => Number(row.DELTA_AMOUNT)));
    }
    for (const { kind, month, amount } of steps) {
      const name = MONTHS[month];
      if (kind === 'calculate') {
        await desk.calculate({ 1200: amount }, `${name}-01`);
        estimates[month] = amount * Number(lastDay(name).slice(8));
      } else if (kind === 'bill') {
        const adjusts = month > 0 ? [['1200', 'A', MONTHS[0], 25] as never] : [];
        await desk.bills(billText(name, `${MONTHS[month + 1]}-07`, [['1200', '', '', amount], ...adjusts]));
        bills.set(month, amount);
      } else if (kind === 'journal' && month <= closed) {
        checks.push([(await refusalOf(desk.journal(name))).code, 'accruals.closed']);
      } else if (kind === 'journal') {
        const isKnown = bills.has(month) || estimates[month] !== 0;
        rows.push(...(await desk.journal(name)));
        const accrued = cost(entriesOf(month).filter((row) => row.GL_PERIOD === name));
        if (isKnown) checks.push([accrued + (await posted(month, name)), best(month) + 0]);
      } else if (kind === 'close' && month > closed) {
        const accrued = cost(entriesOf(month).filter((row) => row.GL_PERIOD === name));
        checks.push([(await desk.close(name)).accrued, accrued.toFixed(2)]);
        closed = month;
      } else if (kind === 'protest') {
        const ids = (await desk.waiting()).filter(({ reason }) => reason === 'out_of_window').map(({ id }) => id);
        if (ids.length > 0)
          await desk.call('review.decide', {
            verb: 'approve',
            lines: { ids: ids.slice(0, 1) },
            dispute: true,
            reason: 'Must pay',
          });
      } else if (kind === 'recover') {
        const open = (await desk.call('disputes.list', {})).find(({ outstanding }) => Number(outstanding) >= 10);
        if (open) await desk.call('disputes.recover', { reference: open.reference, amount: '10', reason: 'Credit' });
      }
    }
    for (const [found, expected] of checks) expect(found).toBe(expected);
    const waiting = await desk.waiting();
    if (waiting.length > 0) await desk.decide('approve', ...waiting.map(({ id }) => id));
    expect(sum(rows.map((row) => row.DEBIT - row.CREDIT))).toBe(0);
    for (const month of BILLED) {
      for (const own of Map.groupBy(entriesOf(month), (row) => row.GL_ACCOUNT).values())
        expect(sum(own.map((row) => row.DEBIT - row.CREDIT))).toBe(0);
      expect(cost(entriesOf(month)) + (await posted(month))).toBe(best(month));
    }
    for (const { amount, recovered, writtenOff, outstanding } of await desk.call('disputes.list', {}))
      expect(sum([recovered, writtenOff, outstanding].map(Number))).toBe(Number(amount));
    expect(await desk.call('audit.verify', {})).toMatchObject({ problems: [] });
  });
  await fc.assert(property, seeded(10));
});
