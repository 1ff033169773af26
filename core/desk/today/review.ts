import { requireRole, type Actor } from '../../store/accounts/authorize.ts';
import { tallyOf } from '../../recon/review/groups.ts';
import { signOffOf } from '../../recon/breaks/sign-offs.ts';
import { isOutstanding } from '../../recon/breaks/standing.ts';
import { worklistOf } from '../../recon/queue/worklist.ts';
import { stamped } from '../../base/shown.ts';
import { ADVICE, counted, quoted, refuse } from '../../base/problem.ts';
import { runOfDay } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { showTally, type Tally } from '../../base/values/display.ts';
import { silentOn } from './senders.ts';

const MOST_NAMED = 8;

/** What a sign-off would lock. */
export interface DayReview {
  run: number;
  /** The breaks first seen on that date or before, which still need someone. */
  outstanding: Tally;
  warnings: string[];
  stamp: string;
}

async function looseEnds(db: Db, run: number, outstanding: Tally): Promise<string[]> {
  const silent = (await silentOn(db, run)).map(({ name }) => name);
  const more = silent.length > MOST_NAMED ? ` and ${counted(silent.length - MOST_NAMED, 'other')}` : '';
  return [
    ...(outstanding.count > 0 ? [`Still outstanding from this date or before: ${showTally(outstanding)}.`] : []),
    ...(silent.length > 0 ? [`Nothing has come from ${silent.slice(0, MOST_NAMED).join(', ')}${more}.`] : []),
  ];
}

/** Refuses whatever signing the date off, or reopening it, would be refused for. */
export async function reviewDay(
  db: Db,
  actor: Actor,
  { model, date, reopen }: { model: string; date: string; reopen: boolean },
): Promise<DayReview> {
  const [signed, run] = [signOffOf(db, model, date), runOfDay(db, model, date)];
  const name = `${date} of ${quoted(model)}`;
  if (run === null) refuse({ code: 'day.noRun', cause: `${name} has no run that counts.`, remedy: ADVICE.runs });
  if (reopen === !signed) {
    const cause = signed ? `${signed.by} has already signed off ${name}.` : `${name} is not signed off.`;
    refuse({ code: 'day.signOff', cause, remedy: 'There is nothing to do.' });
  }
  if (reopen) requireRole(actor, 'approver');
  const [list, day] = [await worklistOf(db, model), dayOfIso(date)];
  const waits = (one: number): boolean => isOutstanding(list.state[one]) && list.breaks.firstSeen[one] <= day;
  const outstanding = tallyOf([{ list, breaks: indexesWhere(list.breaks.count, waits) }]);
  return stamped({ run, outstanding, warnings: reopen ? [] : await looseEnds(db, run, outstanding) });
}
