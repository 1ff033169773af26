import { endOfGroup } from '../../engine/matching/lines.ts';
import {
  isException,
  LOOSE_MASTER,
  LOOSE_MATCHER,
  PARTIAL,
  UNMATCHED_EXTERNAL,
  UNMATCHED_INTERNAL,
  type MatcherResult,
} from '../../engine/matching/result.ts';
import type { Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { labelled } from '../runs/lines.ts';
import { gathered, IntList, sequence } from '../../base/tables/arrays.ts';
import { blankColumn, blankTexts, isBlank, type NumberColumn } from '../../base/tables/column.ts';
import { bigUnits, NumberBuilder } from '../../base/tables/numbers.ts';
import { joinColumns, joinTexts, pickRows } from '../../base/tables/reshape.ts';
import { columnOf, numbersOf, textsOf, type Table } from '../../base/tables/table.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { divideRounded } from '../../base/values/units.ts';
import { markSharedCodes } from '../causes/shared-codes.ts';
import { bySide, copyOfRows, FLAGS, noExceptions, numbersBy, type Exceptions } from '../breaks/exceptions.ts';
import { absorb, combined, hashRows, textHashes, type Hashes } from '../breaks/hashes.ts';
import { ruledCells, type MatcherOutline } from '../breaks/outline.ts';
import { entriesWhere } from '../../base/tables/entries.ts';
import { NO_GRAIN } from '../../engine/grain/schema.ts';

/** One matcher's result in the run that counts for a date. */
export interface Today {
  run: number;
  day: number;
  onlyThatDay: boolean;
  /** Absent if the matcher had no file. */
  result?: MatcherResult;
  /** Each side's rows as the result numbers them: the date's own, then those carried forward. */
  tables: Record<Side, Table>;
  ownCount: Record<Side, number>;
}

export interface Fresh {
  /** They have no ids yet. */
  exceptions: Exceptions;
  /** For each of the exceptions' rows, its number in today's table, and the hash of its business key. */
  rows: Record<Side, Int32Array>;
  keys: Record<Side, Hashes>;
}

/** An hour is in the key already, and a day is the usual grain, so only another grain adds to a key's hash. */
export function keyHashes(table: Table, side: Side, { key }: MatcherOutline): Hashes {
  const grain = key.find(({ name, cut }) => name === cut?.into);
  const cells = key.flatMap((field) => (field === grain ? [] : [ruledCells(table, side, field)]));
  const hashes = hashRows(table.rowCount, cells);
  if (!grain) return hashes;
  const grains = textsOf(table, grain.name);
  const marks = ['month', NO_GRAIN].map((name) => entriesWhere(grains, (text) => text.startsWith(name)));
  for (const [mark, fits] of marks.entries())
    for (let row = 0; fits.includes(1) && row < table.rowCount; row++)
      if (fits[grains.codes[row]]) absorb(hashes, row, mark, 1);
  return hashes;
}

/** The dollars of rows that stand alone, with the other side as zero. */
function loneImpact(table: Table, rows: Int32Array, side: Side, { impact, compare }: MatcherOutline): NumberColumn {
  const factors = compare.flatMap((one) => (impact.includes(one.name) ? [numbersOf(table, one[side])] : []));
  const divisor = 10n ** BigInt(factors.reduce((scale, factor) => scale + factor.scale, 0));
  const cents = new NumberBuilder(rows.length, 2);
  for (const [place, row] of rows.entries()) {
    if (factors.length === 0 || factors.some((factor) => isBlank(factor, row))) continue;
    const value = factors.reduce((so, factor) => so * bigUnits(factor, row), side === 'master' ? -100n : 100n);
    cents.set(place, divideRounded(value, divisor));
  }
  return cents.finish();
}

/** Fills in `figures`. It is a sum over the rows, so their order cannot matter. */
function addFigures(exceptions: Exceptions, keys: Record<Side, Hashes>, { compare }: MatcherOutline): void {
  const { status, figures } = exceptions;
  gathered(textHashes(status).low, status.codes, 0, figures);
  for (const side of ['master', 'matcher'] as const) {
    const { table, owner } = exceptions[side];
    const judged = [...compare.map((one) => columnOf(table, one[side])), table.faults];
    const hashes = hashRows(table.rowCount, judged, combined(table.rowCount, [keys[side]]));
    const words = side === 'master' ? hashes.low : hashes.high;
    for (let row = 0; row < owner.length; row++) figures[owner[row]] += words[row];
  }
}

/** Some rows of exceptions that are going away, each as an unmatched row that keeps its break's id. */
export function leftBehind(from: Exceptions, side: Side, rows: Int32Array, shape: MatcherOutline): Exceptions {
  const owners = gathered(from[side].owner, rows);
  const everyRow = new Uint8Array(rows.length);
  const exceptions: Exceptions = {
    ...noExceptions(shape),
    count: rows.length,
    ...numbersBy((name) => gathered(from[name], owners)),
    flags: new Int32Array(rows.length).fill(FLAGS.carriable),
    status: labelled([side === 'master' ? 'unmatched_internal' : 'unmatched_external'], everyRow),
    reason: labelled(["a later date's files settle or repeat its break's other rows, but not this one"], everyRow),
    lastCause: blankTexts(rows.length),
    impact: loneImpact(from[side].table, rows, side, shape),
    [side]: { table: copyOfRows(from[side].table, rows), owner: sequence(rows.length) },
  };
  addFigures(
    exceptions,
    bySide((one) => keyHashes(exceptions[one].table, one, shape)),
    shape,
  );
  return exceptions;
}

function rowsInExceptions(status: Uint8Array, rows: Int32Array): number {
  let count = 0;
  for (let line = 0; line < rows.length; line++) if (rows[line] >= 0 && isException(status[line])) count++;
  return count;
}

/** Walks the exceptions. A `partial` result gives an exception for its master and one for each candidate. */
function listExceptions({ lineCount, group, status, loose, master, matcher }: MatcherResult) {
  const room = { master: rowsInExceptions(status, master), matcher: rowsInExceptions(status, matcher) };
  const [lines, flags] = [new IntList(room.master + room.matcher), new IntList(room.master + room.matcher)];
  const [rows, owners] = [bySide((side) => new IntList(room[side])), bySide((side) => new IntList(room[side]))];
  const candidates = new IntList();
  const [ownMaster, ownMatcher] = SIDES.map((side) => {
    const [ownRows, ownOwners] = [rows[side], owners[side]];
    return (row: number): void => {
      if (row < 0) return;
      ownRows.push(row);
      ownOwners.push(lines.length - 1);
    };
  });
  for (let start = 0, end = 0; start < lineCount; start = end) {
    end = endOfGroup(group, start);
    const code = status[start];
    if (!isException(code)) continue;
    const isUnmatched = code === UNMATCHED_INTERNAL || code === UNMATCHED_EXTERNAL || loose[start] & LOOSE_MASTER;
    lines.push(start);
    flags.push(isUnmatched ? FLAGS.carriable : 0);
    for (let line = start; line < end; line++) {
      ownMaster(master[line]);
      if (code === PARTIAL && matcher[line] >= 0) {
        lines.push(start);
        flags.push(FLAGS.candidate | (loose[line] & LOOSE_MATCHER ? FLAGS.carriable : 0));
        candidates.push(matcher[line]);
      }
      ownMatcher(matcher[line]);
    }
  }
  return { lines: lines.view(), flags: flags.view(), candidates: candidates.view(), rows, owners };
}

function describe(
  result: MatcherResult,
  listed: ReturnType<typeof listExceptions>,
  matchers: Table,
  shape: MatcherOutline,
) {
  const { lines, flags, candidates } = listed;
  const status = gathered(result.status, lines);
  const reason = pickRows(result.reasons, lines);
  const impact = result.impact ? pickRows(result.impact, lines) : blankColumn('decimal', lines.length);
  if (candidates.length === 0) return { status: labelled(result.statuses, status), reason, impact };
  const [impactRows, reasonRows] = [sequence(lines.length), sequence(lines.length)];
  for (let exception = 0, next = lines.length; exception < lines.length; exception++) {
    if (!(flags[exception] & FLAGS.candidate)) continue;
    status[exception] = UNMATCHED_EXTERNAL;
    impactRows[exception] = next++;
    reasonRows[exception] = lines.length;
  }
  return {
    status: labelled(result.statuses, status),
    reason: pickRows(joinTexts([reason, textColumn(['was a candidate, and found no counterpart'])]), reasonRows),
    impact: pickRows(joinColumns([impact, loneImpact(matchers, candidates, 'matcher', shape)]), impactRows),
  };
}

export function freshExceptions({ run, day, result, tables }: Today, shape: MatcherOutline): Fresh {
  let exceptions = noExceptions(shape);
  let rows = bySide((): Int32Array => new Int32Array(0));
  if (result) {
    const listed = listExceptions(result);
    const count = listed.lines.length;
    const { impact, ...texts } = describe(result, listed, tables.matcher, shape);
    rows = bySide((side) => listed.rows[side].view());
    exceptions = {
      count,
      ...numbersBy((name) =>
        name === 'line' ? listed.lines : name === 'flags' ? listed.flags : new Int32Array(count),
      ),
      ...texts,
      lastCause: result.causes ? pickRows(result.causes, listed.lines) : blankTexts(count),
      impact: impact as NumberColumn,
      ...bySide((side) => ({ table: copyOfRows(tables[side], rows[side]), owner: listed.owners[side].view() })),
    };
  }
  exceptions.run.fill(run);
  exceptions.day.fill(day);
  exceptions.firstSeen.fill(day);
  markSharedCodes(exceptions, shape, run, tables);
  const keys = bySide((side) => keyHashes(exceptions[side].table, side, shape));
  addFigures(exceptions, keys, shape);
  return { exceptions, rows, keys };
}
