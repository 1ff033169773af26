import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';

export const SIGN_OFF_ACTIONS = ['day.signOff', 'day.reopen'] as const;

export interface SignOff {
  model: string;
  date: string;
  by: string;
  at: string;
  reason: string;
}

/** The dates that are signed off now. */
export const signOffs = (db: Db): SignOff[] =>
  db
    .prepare<[], SignOff>(
      `SELECT model, date, actor AS "by", at, reason FROM sign_offs JOIN audit ON audit.id = entry
       WHERE action = 'day.signOff' AND entry IN (SELECT max(entry) FROM sign_offs GROUP BY model, date)`,
    )
    .all();

export const signOffOf = (db: Db, model: string, date: string): SignOff | undefined =>
  signOffs(db).find((one) => one.model === model && one.date === date);

export function recordSignOff(
  { db, log }: Change,
  action: (typeof SIGN_OFF_ACTIONS)[number],
  detail: { model: string; date: string },
  reason: string,
): void {
  db.prepare('INSERT INTO sign_offs VALUES (?, ?, ?)').run(log(action, detail, reason), detail.model, detail.date);
}
