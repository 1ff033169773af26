import { abs, Allowance } from '../../engine/matching/tolerance.ts';
import type { Comparison, Side } from '../../engine/models/plan-types.ts';
import { isBlank } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { numbersOf } from '../../base/tables/table.ts';
import { bySide, hasStatus, rowSpan, soleRows, type Exceptions, type Section } from '../breaks/exceptions.ts';
import type { Suspicion, Suspicions } from './suspicion.ts';

/** A number field of each side, read in units of one scale. A blank is undefined. */
export interface Figures extends Record<Side, (row: number) => bigint | undefined> {
  field: string;
  scale: number;
}

export function figuresOf(exceptions: Exceptions, fields: Record<Side, string>): Figures {
  const columns = bySide((side) => numbersOf(exceptions[side].table, fields[side]));
  const scale = Math.max(columns.master.scale, columns.matcher.scale);
  const read = (side: Side) => (row: number) =>
    isBlank(columns[side], row) ? undefined : bigUnits(columns[side], row, scale);
  return { field: fields.master, scale, ...bySide(read) };
}

const FACTORS = [
  [10n, '10', '0.1'],
  [100n, '100', '0.01'],
  [1000n, '1,000', '0.001'],
] as const;

/** Whether a value is another rounded to the places that it has itself, by any rule for halves. */
function isRoundingOf(rounded: bigint, exact: bigint, scale: number): boolean {
  let step = 1n;
  for (let places = scale; places > 0 && rounded % (step * 10n) === 0n; places--) step *= 10n;
  return 2n * abs(exact - rounded) <= step;
}

/** The slip that turns one row's figure into the other's, if there is a known one. */
export function slipBetween(figures: Figures, masterRow: number, matcherRow: number): Suspicion | undefined {
  const { field, scale } = figures;
  const [ours, theirs] = [figures.master(masterRow), figures.matcher(matcherRow)];
  if (ours === undefined || theirs === undefined || ours === theirs) return undefined;
  if (ours === -theirs)
    return { cause: 'sign_flip', field, factor: '-1', evidence: `Their ${field} is the negative of ours` };
  for (const [times, words, inverse] of FACTORS) {
    if (theirs === ours * times)
      return { cause: 'unit_factor', field, factor: inverse, evidence: `Their ${field} is ${words} times ours` };
    if (ours === theirs * times)
      return { cause: 'unit_factor', field, factor: String(times), evidence: `Our ${field} is ${words} times theirs` };
  }
  if (isRoundingOf(theirs, ours, scale))
    return { cause: 'rounding', field, evidence: `Their ${field} is ours, rounded` };
  if (isRoundingOf(ours, theirs, scale))
    return { cause: 'rounding', field, evidence: `Our ${field} is theirs, rounded` };
  return undefined;
}

/** Pairs that broke on a comparison. */
export function findSlips({ shape, exceptions }: Section, found: Suspicions): void {
  const rows = bySide((side) => soleRows(exceptions[side], exceptions.count));
  for (const comparison of shape.compare.filter(({ how }) => how !== 'equal')) {
    const [figures, broke] = [figuresOf(exceptions, comparison), hasStatus(exceptions, `${comparison.name}_break`)];
    for (let exception = 0; exception < exceptions.count; exception++) {
      if (!broke(exception) || rows.master[exception] < 0 || rows.matcher[exception] < 0) continue;
      // A calculated break has been searched already, and its figures may look alike by chance.
      if (found.of[exception] >= 0) continue;
      const slip = slipBetween(figures, rows.master[exception], rows.matcher[exception]);
      if (slip) found.add(slip, exception);
    }
  }
}

function addsUpTest(exceptions: Exceptions, comparison: Comparison): (exception: number) => boolean {
  const figures = figuresOf(exceptions, comparison);
  const allowance = new Allowance(comparison.tolerance, figures.scale);
  const total = (side: Side, exception: number): bigint | undefined => {
    const [start, end] = rowSpan(exceptions[side], exception);
    let sum = start < end ? 0n : undefined;
    for (let row = start; row < end && sum !== undefined; row++) {
      const value = figures[side](row);
      sum = value === undefined ? undefined : sum + value;
    }
    return sum;
  };
  return (exception) => {
    const [ours, theirs] = [total('master', exception), total('matcher', exception)];
    return ours !== undefined && theirs !== undefined && ours !== 0n && allowance.covers(theirs - ours, ours);
  };
}

/** Collisions whose rows add up to the other side. What is weighted by something else is a price, and does not add. */
export function findSplits({ shape, exceptions }: Section, found: Suspicions): void {
  const collided = hasStatus(exceptions, 'key_collision');
  const quantity = shape.compare.find(({ name }) => shape.compare.some(({ weightedBy }) => weightedBy === name));
  for (const comparison of quantity ? [quantity] : shape.compare.filter(({ how }) => !how)) {
    const addsUp = addsUpTest(exceptions, comparison);
    const evidence = `Several rows add up to the other side's ${comparison.master}`;
    for (let exception = 0; exception < exceptions.count; exception++)
      if (collided(exception) && found.of[exception] < 0 && addsUp(exception))
        found.add({ cause: 'split', evidence }, exception);
  }
}
