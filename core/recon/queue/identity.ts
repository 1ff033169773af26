import type { Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { isBlank } from '../../base/tables/column.ts';
import { columnOf } from '../../base/tables/table.ts';
import { bySide, firstRows, FLAGS, hasStatus, type Findings } from '../breaks/findings.ts';
import { absorb, absorbText, hashColumn, HashIndex, noHashes, type Hashes } from '../breaks/hashes.ts';
import { ownDateTest, type Shape } from '../breaks/shape.ts';
import type { Fresh } from './fresh.ts';

/** Whether a finding's key alone names its break. */
function keyedTest(findings: Findings, { repeats }: Shape): (finding: number) => boolean {
  const isInvalid = hasStatus(findings, 'invalid');
  return (finding) => !repeats && !isInvalid(finding);
}

/** Writes each finding's identity, but for which of several identical rows it is. */
function hashIdentities({ findings, keys }: Fresh, shape: Shape): void {
  const owner = noHashes(1);
  absorbText(owner, 0, JSON.stringify([shape.model, shape.name]));
  findings.high.fill(owner.high[0]);
  findings.low.fill(owner.low[0]);
  const isKeyed = keyedTest(findings, shape);
  const first = bySide((side) => firstRows(findings[side], findings.count));
  for (const [number, side] of (['master', 'matcher'] as const).entries()) {
    const { id, cumulative } = shape[side];
    const ids = id === undefined ? undefined : columnOf(findings[side].table, id);
    const idHashes = ids && hashColumn(ids);
    const { high, low } = keys[side];
    const rows = first[side];
    for (let finding = 0; finding < findings.count; finding++) {
      const row = rows[finding];
      if (row < 0 || (side === 'matcher' && first.master[finding] >= 0)) continue;
      absorb(findings, finding, high[row], low[row]);
      if (isKeyed(finding)) continue;
      const hasId = ids && idHashes && !isBlank(ids, row);
      absorb(findings, finding, number, hasId || cumulative ? 0 : findings.day[finding]);
      if (hasId) absorb(findings, finding, idHashes.high[row], idHashes.low[row]);
    }
  }
}

export interface Past {
  old: Findings;
  /** Numbers the old findings' ids. */
  ids: HashIndex;
  /** For each old row, the fresh finding that may go on as its break; else -1. */
  heirs: Record<Side, Int32Array>;
  /** Whether an old finding ends with this run, so that its id is free. */
  isCleared(finding: number): boolean;
  /** The ids that the date's earlier runs gave out, but for those that an earlier date's break has too. */
  ownIds: HashIndex;
}

function copyId(to: Hashes, row: number, from: Hashes, fromRow: number): void {
  to.high[row] = from.high[fromRow];
  to.low[row] = from.low[fromRow];
}

/**
 * Adds the business date to the key of each finding with a row that is of its own date. A break that this date already
 * has under its key alone, as all have in format 1, keeps that id.
 */
function addDates(findings: Findings, { ownIds }: Past, shape: Shape): void {
  const isKeyed = keyedTest(findings, shape);
  const isDated = new Uint8Array(findings.count);
  for (const side of shape.repeats ? [] : SIDES) {
    const { table, owner } = findings[side];
    const isOfOwnDate = ownDateTest(table, side, shape);
    for (let row = 0; row < owner.length; row++) if (isOfOwnDate(row)) isDated[owner[row]] = 1;
  }
  for (let finding = 0; finding < findings.count; finding++) {
    if (isDated[finding] && isKeyed(finding) && ownIds.find(findings, finding) < 0)
      absorb(findings, finding, 0, findings.day[finding]);
  }
}

/** A finding whose row was in a break goes on as that break. Gives 1 for each that did. */
function inherit(findings: Findings, { old, ids, heirs }: Past, shape: Shape): Uint8Array {
  const [isNamed, isClaimed] = [new Uint8Array(findings.count), new Uint8Array(ids.size)];
  if (old.count === 0) return isNamed;
  const [isKeyed, wasKeyed] = [keyedTest(findings, shape), keyedTest(old, shape)];
  for (let finding = 0; finding < findings.count; finding++) {
    const known = isKeyed(finding) ? ids.find(findings, finding) : -1;
    if (known >= 0) isNamed[finding] = isClaimed[known] = 1;
  }
  for (const side of ['master', 'matcher'] as const) {
    for (const [row, heir] of heirs[side].entries()) {
      const earlier = old[side].owner[row];
      if (heir < 0 || isNamed[heir] || isKeyed(heir) !== wasKeyed(earlier)) continue;
      const known = ids.find(old, earlier);
      if (isClaimed[known]) continue;
      isNamed[heir] = isClaimed[known] = 1;
      copyId(findings, heir, old, earlier);
      // A break that someone may have worked on must not slip out of sight as another's candidate.
      if (!(old.flags[earlier] & FLAGS.candidate)) findings.flags[heir] &= ~FLAGS.candidate;
    }
  }
  return isNamed;
}

/** Gives each of a run's findings the id of its break. */
export function nameFindings(fresh: Fresh, past: Past, shape: Shape): void {
  const { findings } = fresh;
  const { old, ids } = past;
  hashIdentities(fresh, shape);
  addDates(findings, past, shape);
  const isNamed = inherit(findings, past, shape);
  const isTaken = new Uint8Array(ids.size);
  for (let finding = 0; finding < old.count; finding++)
    if (!past.isCleared(finding)) isTaken[ids.find(old, finding)] = 1;

  const isKeyed = keyedTest(findings, shape);
  const [identical, counts] = [new HashIndex(findings.count), new Int32Array(findings.count)];
  const id = noHashes(1);
  for (let finding = 0; finding < findings.count; finding++) {
    if (isNamed[finding] || isKeyed(finding)) continue;
    identical.readAhead(findings, finding);
    const kind = identical.add(findings, finding);
    do {
      copyId(id, 0, findings, finding);
      absorb(id, 0, 0, counts[kind]++);
    } while (old.count > 0 && isTaken[ids.find(id, 0)] === 1);
    copyId(findings, finding, id, 0);
  }
}
