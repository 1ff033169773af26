import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOfIso } from '../../core/base/values/days.ts';
import { calculationDifferences } from '../../core/engine/twin/calculation.ts';
import { workOut } from '../../core/recon/calculated/calculate.ts';
import { planOfRecipe } from '../../core/recon/calculated/output.ts';
import { loadCalculation } from '../../core/recon/calculated/store.ts';
import { environmentOf } from '../../core/recon/runs/environment.ts';
import { storedInputs } from '../../core/recon/runs/sources.ts';
import { seeded } from '../seed.ts';
import { ENERGY, sample, settlementDesk } from './desk.ts';

const STARTS = { '2026-03-08': '2026-03-08T05:00Z', '2026-11-01': '2026-11-01T04:00Z' };

/** A clock change's first four hours. A has five-minute prices but for one, and B hourly ones but for its last hour. */
function pricesOf(market: string) {
  const rows = Object.values(STARTS).flatMap((start) =>
    ['A', 'B'].flatMap((node) => {
      const minutes = market === 'rt' && node === 'A' ? 5 : 60;
      return Array.from({ length: 240 / minutes }, (_, at) => {
        const stamp = new Date(Date.parse(start) + at * minutes * 60_000).toISOString().slice(0, 19);
        const [energy, congestion] = [20 + ((at * 37) % 101) / 4, node === 'A' ? (at % 7) - 3.125 : 1.5];
        return { node, at, text: `${stamp},${node},${energy},${energy + congestion + 0.25},${congestion},0.25` };
      }).filter(({ at }) => market === 'da' || at !== (node === 'A' ? 30 : 3));
    }),
  );
  const header = `datetime_beginning_utc,pnode_name,system_energy_price_${market},total_lmp_${market},congestion_price_${market},marginal_loss_price_${market}`;
  return ['A', 'B'].map((node) => [header, ...rows.filter((row) => row.node === node).map(({ text }) => text)]);
}

const mostly = (usual, ...odd) => fc.oneof({ arbitrary: usual, weight: 15 }, fc.constantFrom(...odd));
const number = mostly(
  fc.integer({ min: -9999, max: 99999 }).map((units) => units / 1000),
  'x',
  '',
);
const [hour, node] = [mostly(fc.integer({ min: 1, max: 4 }), 24, 25), mostly(fc.constantFrom('A', 'B'), 'C')];
const kind = mostly(fc.constantFrom(',LOAD', ',GEN', ',INC', 'B,PATH', 'A,UTC'), ',PATH', ',ODD');
const intervals = mostly(fc.constantFrom([''], [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]), [1, 2], [13]);
const few = (...parts) => fc.array(fc.tuple(...parts), { minLength: 1, maxLength: 5 });

const desks = fc.record({
  day: fc.constantFrom(...Object.keys(STARTS)),
  by: fc.constantFrom('hour', 'day', 'month'),
  energy: few(hour, node, kind, number, number, intervals, fc.nat(5)),
  ftrs: few(node, node, number, mostly(fc.constantFrom('OFFPEAK', 'PEAK', '7X8'), 'ODD'), fc.constantFrom('Y', '')),
  rates: few(
    fc.constantFrom('1301', '1100'),
    number,
    fc.constantFrom('LOAD_MWH', 'GEN_MWH', 'DAY'),
    fc.constantFrom(3, ''),
  ),
  iso: few(
    fc.constantFrom('', 1, 2, 3),
    fc.constantFrom('1200', '1205', '1301', '9'),
    fc.nat(2),
    fc.constantFrom('', 1, 2),
    fc.constantFrom('', '', 'month'),
  ),
});

test('the twin agrees with the calculator and the grain across clock changes, gaps and invalid rows', async () => {
  const desk = settlementDesk();
  await desk.prices(...pricesOf('da'), ...pricesOf('rt'));
  const amounts = new Set<boolean>();
  for (const { day, by, energy, ftrs, rates, iso } of await fc.sample(desks, seeded(10))) {
    const metered = energy.flatMap(([at, node, kind, , mwh, parts, luck]) =>
      luck === 0 ? [] : parts.map((part) => [day, at, part, node, kind, mwh].join()),
    );
    const sources = {
      schedule: [ENERGY, ...energy.map(([at, node, kind, mwh]) => [day, at, '', node, kind, mwh].join())],
      meter: [ENERGY, ...metered],
      ftrs: ['source,sink,mw,block,option,start,end', ...ftrs.map((row) => [...row, '2026-01-01', day].join())],
      rates: ['charge_code,rate,per,quantity,start,end', ...rates.map((row) => [...row, day, '2026-12-31'].join())],
    };
    const { lines } = await desk.calculate('pjm', sources, { by, period: day });
    for (const line of lines) if (!line.endsWith('0.00')) amounts.add(line.endsWith(','));
    const statement = [
      'operating_day,hour_ending,charge_code,amount,version,grain',
      ...iso.map((row) => [day, ...row].join()),
    ];
    const period = by === 'hour' ? undefined : day;
    await desk.reconcile(
      'pjm',
      { ...sources, iso: [statement, statement.slice(0, 2)] },
      { period, whatIf: true, out: desk.path('out') },
    );
  }
  expect(amounts.size).toBe(2);
  expect(await desk.failures()).toEqual([]);
}, 60_000);

test('the twin notices a cent', async () => {
  const desk = settlementDesk();
  await desk.prices(sample('prices-da'));
  await desk.calculate('pjm', { schedule: sample('schedule') }, { by: 'day' });
  const db = new Database(desk.workspacePath, { readonly: true });
  const { recipe, rows } = await loadCalculation(db, 1);
  const plan = planOfRecipe(recipe);
  const environment = environmentOf(db, plan);
  const { tables } = await workOut(plan, storedInputs(db, recipe.inputs), environment, {});
  const amount = rows.columns.get('amount');
  rows.columns.set('amount', {
    ...amount,
    scale: 2,
    units: amount.units.map((units, row) => units * 100 + Number(row === 0)),
  });
  const period = { from: dayOfIso('2026-06-15'), to: dayOfIso('2026-06-15') };
  const found = calculationDifferences(plan, tables, { quotes: environment.quotes, period }, [
    { table: rows, grainOf: () => 'day' },
  ]);
  db.close();
  expect(found).toEqual([expect.stringContaining('88000.01'), expect.stringContaining('88000,')]);
});
