import { Allowance } from '../../engine/matching/tolerance.ts';
import type { Comparison, Side } from '../../engine/models/plan-types.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { cellText, isBlank } from '../../base/tables/column.ts';
import { entriesWhere } from '../../base/tables/entries.ts';
import { columnOf } from '../../base/tables/table.ts';
import { bySide, FLAGS, type Exceptions, type Section } from '../breaks/exceptions.ts';
import { WaitingRows } from '../breaks/hash-index.ts';
import { absorb, hashColumn, noHashes, type Hashes } from '../breaks/hashes.ts';
import { ruledCells } from '../breaks/outline.ts';
import { figuresOf } from './figures.ts';
import { probesOf, type Probe } from './probes.ts';
import type { Suspicion, Suspicions } from './suspicion.ts';

/** Past this many unmatched rows, only equal figures count as agreeing: trying each near one would take too long. */
const MOST_ROWS_FOR_TOLERANCES = 200_000;

/** Whether an exception is a row without a counterpart. */
export function isLoneTest({ status }: Exceptions): (exception: number) => boolean {
  const isLone = entriesWhere(status, (text) => text === 'partial' || text.startsWith('unmatched_'));
  return (exception) => isLone[status.codes[exception]] === 1;
}

function loneRows(exceptions: Exceptions, side: Side): Int32Array {
  const { flags, [side]: own } = exceptions;
  const isLone = isLoneTest(exceptions);
  const isEnded = (exception: number): boolean => (flags[exception] & (FLAGS.withdrawn | FLAGS.cleared)) !== 0;
  return indexesWhere(own.owner.length, (row) => isLone(own.owner[row]) && !isEnded(own.owner[row]));
}

/** A field's hashes, salted by its place, so that a row's hash can be their sum and leave any field out. */
interface Term extends Record<Side, Hashes> {
  field: string;
}

function termOf(field: string, salt: number, hashes: Record<Side, Hashes>): Term {
  for (const own of Object.values(hashes)) for (let row = 0; row < own.low.length; row++) absorb(own, row, salt, 0);
  return { field, ...hashes };
}

function sumOfTerms(terms: readonly Term[], side: Side, rows: Int32Array, count: number, probe: Probe): Hashes {
  const sum = noHashes(count);
  for (const { high, low } of terms.map((term) => term[side])) {
    for (let place = 0; place < rows.length; place++) {
      sum.high[rows[place]] += high[rows[place]];
      sum.low[rows[place]] += low[rows[place]];
    }
  }
  const instead = probe.instead?.[side];
  for (let place = 0; instead && place < rows.length; place++) absorb(sum, rows[place], 0, instead(rows[place]));
  return sum;
}

function agreementTest(exceptions: Exceptions, comparison: Comparison): (master: number, matcher: number) => boolean {
  const cells = bySide((side) => columnOf(exceptions[side].table, comparison[side]));
  const isSkipped = (matcher: number): boolean => comparison.skipBlank === true && isBlank(cells.matcher, matcher);
  if (comparison.how === 'equal')
    return (master, matcher) =>
      isSkipped(matcher) || cellText(cells.master, master) === cellText(cells.matcher, matcher);
  const figures = figuresOf(exceptions, comparison);
  const allowance = new Allowance(comparison.tolerance, figures.scale);
  return (master, matcher) => {
    const [ours, theirs] = [figures.master(master), figures.matcher(matcher)];
    return ours !== undefined && theirs !== undefined ? allowance.covers(theirs - ours, ours) : isSkipped(matcher);
  };
}

/** Keeps, in place, the rows whose exceptions have no suspicion yet. A typed array's own filter is many times slower. */
function unexplained(rows: Int32Array, owner: Int32Array, suspected: Int32Array): Int32Array {
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (suspected[owner[rows[at]]] < 0) rows[count++] = rows[at];
  return rows.subarray(0, count);
}

/** Pairs unmatched rows that agree in everything but one thing. Each row gets one partner at most. */
export function findNearMisses(section: Section, found: Suspicions): void {
  const { shape, exceptions } = section;
  let rows = bySide((side) => loneRows(exceptions, side));
  if (rows.master.length === 0 || rows.matcher.length === 0) return;
  const keys = shape.key
    .filter(({ matcher }) => matcher !== undefined)
    .map((field, at) =>
      termOf(
        field.name,
        at,
        bySide((side) => hashColumn(ruledCells(exceptions[side].table, side, field))),
      ),
    );
  const figures = shape.compare.map((one, at) =>
    termOf(
      one.master,
      ~at,
      bySide((side) => hashColumn(columnOf(exceptions[side].table, one[side]))),
    ),
  );

  function pairBy(probe: Probe, byTolerance: boolean): void {
    const isBound = (field: string): boolean => !probe.free.some(({ name }) => name === field);
    const terms = [...keys, ...(byTolerance ? [] : figures)].filter(({ field }) => isBound(field));
    const compared = shape.compare.filter(({ master }) => isBound(master));
    // With nothing left to agree in, any two rows would look alike.
    if (terms.length + compared.length === 0) return;
    const tests = byTolerance ? compared.map((one) => agreementTest(exceptions, one)) : [];
    const hashes = bySide((side) => sumOfTerms(terms, side, rows[side], exceptions[side].owner.length, probe));
    const waiting = new WaitingRows(hashes.matcher, rows.matcher);
    let [master, suspicion]: [number, Suspicion | undefined] = [0, undefined];
    const fits = (matcher: number): boolean =>
      tests.every((agrees) => agrees(master, matcher)) && (suspicion = probe.judge(master, matcher)) !== undefined;
    for (master of rows.master) {
      const matcher = waiting.take(hashes.master, master, fits);
      if (matcher >= 0 && suspicion)
        found.add(suspicion, exceptions.master.owner[master], exceptions.matcher.owner[matcher]);
    }
    rows = bySide((side) => unexplained(rows[side], exceptions[side].owner, found.of));
  }

  const probes = probesOf(section);
  for (const probe of probes) pairBy(probe, false);
  if (figures.length > 0 && rows.master.length + rows.matcher.length <= MOST_ROWS_FOR_TOLERANCES)
    for (const probe of probes) pairBy(probe, true);
}
