import { canonicalCode } from '../../base/values/text.ts';
import type { Change } from '../../store/audit.ts';
import { readSettings, writeSetting } from '../../store/settings.ts';
import type { Db } from '../../store/workspace.ts';

/** The days that the other party has to `reply` to a dispute, and that we have to `file` one. */
export const DEADLINES = {
  reply: { usual: 30, prefix: 'deadline ' },
  file: { usual: 365, prefix: 'filing deadline ' },
};

export type DeadlineKind = keyof typeof DEADLINES;

export const LEDGER_PARTY = 'PJM';

/** The built-in statement model names the market by its source, `iso`. */
export const isMarket = (party: string): boolean => [LEDGER_PARTY, 'ISO'].includes(canonicalCode(party));

/** Each market or counterparty's own days, where someone has set them. */
export const deadlinesOf = (db: Db, kind: DeadlineKind): Map<string, number> =>
  readSettings(db, DEADLINES[kind].prefix) as Map<string, number>;

export function deadlineFor(db: Db, kind: DeadlineKind): (party: string) => number {
  const set = deadlinesOf(db, kind);
  return (party) =>
    set.get(canonicalCode(party)) ?? (isMarket(party) ? set.get(LEDGER_PARTY) : undefined) ?? DEADLINES[kind].usual;
}

export const setDeadline = (change: Change, kind: DeadlineKind, party: string, days: number | null): void =>
  writeSetting(change, DEADLINES[kind].prefix + canonicalCode(party), days);
