import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { itemTotalsOf } from '../../core/ledger/bill-totals.ts';
import { loadBook } from '../../core/ledger/load.ts';
import { seeded } from '../seed.ts';
import { billText, type BillRow } from './bill-files.ts';
import { ledgerDesk } from './desk.ts';

const MONTHS = ['2026-02', '2026-03', '2026-04', '2026-05', '2026-06', '2026-07'];
const dollars = fc.constantFrom(100, 100, 250, -30, 0);

const issueOf = (month: number, again: number) =>
  fc
    .array(fc.tuple(fc.constantFrom('own', 'own', 'routine', 'adjusts', 'adjusts'), fc.nat(month), dollars), {
      maxLength: 3,
    })
    .map((lines) => ({
      month: MONTHS[month],
      issued: again < 2 ? `${MONTHS[month + 1]}-${10 + again}` : `${MONTHS[month + 2]}-20`,
      rows: [
        ['2600', '', '', 7] as BillRow,
        ...lines.map(([kind, source, amount]): BillRow => {
          if (kind === 'own') return ['1200', '', '', amount];
          return kind === 'routine' ? ['1400', '', MONTHS[source], amount] : ['1200', 'A', MONTHS[source], amount];
        }),
      ],
    }));

const issues = fc
  .tuple(...[0, 1, 2].flatMap((month) => [0, 1, 2].map((again) => issueOf(month, again))))
  .chain((all) => fc.shuffledSubarray(all, { minLength: 4 }));

/** The simple model: only the last issue of each bill counts, and each of its lines belongs to its source month. */
function standingTotals(all) {
  const last = new Map(all.toSorted((a, b) => a.issued.localeCompare(b.issued)).map((issue) => [issue.month, issue]));
  const totals = {};
  for (const { month, rows } of last.values() as Iterable<{ month: string; rows: BillRow[] }>)
    for (const [item, , source, amount] of rows)
      totals[source || month] = (totals[source || month] ?? 0) + (item === '2600' ? -amount : amount);
  return Object.fromEntries(Object.entries(totals).filter(([, total]) => total !== 0));
}

const textOf = ({ month, issued, rows }) => billText(month, issued, rows);

async function deskWith(adjustmentMonths) {
  const desk = ledgerDesk();
  if (adjustmentMonths)
    await desk.call('controls.propose', { change: { control: 'adjustments', adjustmentMonths }, reason: 'Policy' });
  return desk;
}

async function figuresOf(desk) {
  const { posted, pending, latest, ties } = await desk.call('ledger.balance', {});
  return { posted, pending, latest, ties, accrued: await desk.accrued() };
}

/** Once all that waits is approved, the books hold just what the standing issues say. */
async function expectSettled(desk, all) {
  const rejected = await desk.call('review.list', { list: 'rejected' });
  if (rejected.length > 0) await desk.decide('reopen', ...rejected.map(({ id }) => id));
  const waiting = await desk.waiting();
  if (waiting.length > 0) await desk.decide('approve', ...waiting.map(({ id }) => id));
  expect(await desk.accrued()).toEqual(standingTotals(all));
  expect(await desk.call('audit.verify', {})).toMatchObject({ problems: [], notes: [] });
}

const months = fc.constantFrom(null, 2, 3);

test('bills and reissues give the same figures in any order, in one import or several', async () => {
  const property = fc.asyncProperty(issues, months, async (all, window) => {
    const [several, one] = [await deskWith(window), await deskWith(window)];
    for (const issue of all) await several.bills(textOf(issue));
    await one.bills(...all.toReversed().map(textOf));
    expect(await figuresOf(several)).toEqual({ ...(await figuresOf(one)), ties: true });
    expect(await several.bills(...all.map(textOf))).toMatchObject({ kept: 0, postings: 0 });
    await expectSettled(several, all);
  });
  await fc.assert(property, seeded(12));
});

test('with decisions between the bills, no dollar is lost or posted twice', async () => {
  const decisions = fc.array(fc.tuple(fc.constantFrom('approve', 'reject'), fc.nat()), { minLength: 9 });
  const property = fc.asyncProperty(issues, months, decisions, async (all, window, chosen) => {
    const desk = await deskWith(window);
    for (const [place, issue] of all.entries()) {
      await desk.bills(textOf(issue));
      const [[verb, pick], waiting] = [chosen[place], await desk.waiting()];
      if (waiting.length > 0) await desk.decide(verb, waiting[pick % waiting.length].id);
      const latest = Object.values<number>(standingTotals(all.slice(0, place + 1))).reduce((sum, own) => sum + own, 0);
      expect(await desk.call('ledger.balance', {})).toMatchObject({ latest: latest.toFixed(2), ties: true });
    }
    await expectSettled(desk, all);
    const db = new Database(desk.workspacePath, { readonly: true });
    onTestFinished(() => void db.close());
    for (const totals of Object.values(await itemTotalsOf(db, await loadBook(db)))) {
      const byPeriod = Map.groupBy(totals, ({ accrualPeriod }) => accrualPeriod);
      const sums = [...byPeriod].map(([period, own]) => [
        period,
        own.reduce((sum, { cents }) => sum + Number(cents) / 100, 0),
      ]);
      expect(Object.fromEntries(sums.filter(([, total]) => total !== 0))).toEqual(standingTotals(all));
    }
  });
  await fc.assert(property, seeded(12));
});
