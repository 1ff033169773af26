import { equalKeysOf } from '../../engine/matching/conditions.ts';
import { MISSING_VALUE } from '../../engine/matching/result.ts';
import { oncePer } from '../../base/once.ts';
import { cellText } from '../../base/tables/column.ts';
import { columnsOf, type ResultColumn } from './columns.ts';
import type { Opened } from './opened.ts';
import { rulesAbout, type FieldPair } from './pairs.ts';

/** Whether a master row and a matcher row have the same value, as the pair's equality rule reads it. */
function samenessTest({ plan, sides }: Opened, pair: FieldPair): (master: number, matcher: number) => boolean {
  const { master = '', matcher = '' } = pair;
  const rule = rulesAbout(plan, pair).find(({ kind }) => kind === 'abs_number' || kind === 'string_map');
  const [ours, theirs] = [sides.column('master', master), sides.column('matcher', matcher)];
  const isRuled = rule !== undefined && pair.role !== 'compared';
  // Ranking a million amounts takes far longer than looking at them.
  if (!isRuled && ours.kind === 'decimal' && theirs.kind === 'decimal' && ours.scale === theirs.scale)
    return (one, other) => Object.is(ours.units[one], theirs.units[other]);
  const { ranks } = isRuled
    ? equalKeysOf({ ...rule, master: [master], matcher: [matcher] }, sides)[0]
    : sides.ranks(master, matcher);
  return (one, other) => ranks[one] === ranks[sides.split + other];
}

/** Whether the two sides agree on every line. A line that lacks one side stands against its result's first line. */
function alwaysAgrees(opened: Opened, pair: FieldPair, needsBothSides: boolean): boolean {
  const { master, matcher, group, status, gaps, lineCount } = opened.result;
  const gap = pair.comparison === undefined ? undefined : gaps[pair.comparison];
  const isSame = samenessTest(opened, pair);
  for (let line = 0, first = 0; line < lineCount; line++) {
    if (group[line] !== group[first]) first = line;
    // Rows that are each alike may still add up differently, and two blanks are still missing.
    if (gap && status[line] >= MISSING_VALUE && line === first && cellText(gap, line) !== '0') return false;
    if (needsBothSides && (master[line] < 0 || matcher[line] < 0)) return false;
    const ours = master[line] >= 0 ? master[line] : master[first];
    const theirs = matcher[line] >= 0 ? matcher[line] : matcher[first];
    if (ours >= 0 && theirs >= 0 && !isSame(ours, theirs)) return false;
  }
  return true;
}

const LEADING = new Set(['status', 'part', 'impact']);

/**
 * A run's columns as the window first shows them: the dollars, then the fields that differ somewhere, then once each
 * those that never do. Every run of a model has the same columns, so that a saved view fits them all.
 */
export const laidOut = oncePer((opened: Opened): ResultColumn[] => {
  const all = columnsOf(opened);
  const differing = new Set<ResultColumn>();
  const headings = new Map<ResultColumn, ResultColumn['heading']>();
  for (const pair of opened.pairs) {
    const own = all.filter((column) => column.pair === pair);
    const joint = own.find(({ id }) => id.startsWith('both.'));
    const totalled = own.find(({ id, total }) => total && id.startsWith('master.'));
    if (!joint) continue;
    // Where a row has no counterpart, each side has a total of its own.
    if (alwaysAgrees(opened, pair, totalled !== undefined)) {
      for (const column of own) headings.set(column, { ...column.heading, hidden: true });
      headings.set(totalled ?? joint, { label: joint.heading.label });
    } else for (const column of own) differing.add(column);
  }
  const place = (column: ResultColumn): number => (LEADING.has(column.id) ? 0 : differing.has(column) ? 1 : 2);
  return all
    .toSorted((a, b) => place(a) - place(b))
    .map((column) => ({ ...column, heading: headings.get(column) ?? column.heading }));
});
