import * as z from 'zod';
import type { WriteContext } from '../../store/command.ts';
import { counted, refuse } from '../../base/problem.ts';
import { auditHead, type Change } from '../../store/audit.ts';
import { transact } from '../../store/transact.ts';
import type { Db } from '../../store/workspace.ts';
import { gathered, joined } from '../../base/tables/arrays.ts';
import { viewInput } from '../../present/views/view.ts';
import { breakGridOf } from './grid/grid.ts';
import type { TaggedIds } from '../breaks/tagged-ids.ts';
import { findBreaks, worklistOf, type Found, type Worklist } from '../queue/worklist.ts';

export const queueInput = { model: z.string(), ended: z.boolean().default(false) };

/** Breaks by id, or all that fit a view. `count`, if given, is how many the user was shown. */
export const choiceInput = z.union([
  z.strictObject({ ids: z.array(z.string()).min(1, 'must name a break') }),
  z.strictObject({ ...queueInput, view: viewInput, count: z.int().min(1).optional() }),
]);

export type Choice = z.output<typeof choiceInput>;

/** Some breaks of one worklist. */
export interface ChosenBreaks {
  list: Worklist;
  breaks: Int32Array;
}

export async function resolveChoice(db: Db, choice: Choice): Promise<ChosenBreaks[]> {
  if ('ids' in choice) {
    const byList = Map.groupBy(await findBreaks(db, choice.ids), ({ list }) => list);
    return Array.from(byList, ([list, found]) => ({ list, breaks: Int32Array.from(found, ({ one }) => one) }));
  }
  const list = await worklistOf(db, choice.model, choice.ended);
  const { grid, order } = breakGridOf(list);
  const breaks = gathered(order, grid.fitting(choice.view));
  if (breaks.length > 0 && breaks.length === (choice.count ?? breaks.length)) return [{ list, breaks }];
  refuse({
    code: 'break.stale',
    cause: `The queue has changed: the filter now has ${counted(breaks.length, 'break')}. Nothing was done.`,
    remedy: 'Look at them, then select them again.',
  });
}

export function* eachOf(batches: readonly ChosenBreaks[]): Generator<Found> {
  for (const { list, breaks } of batches) for (const one of breaks) yield { list, one };
}

export const countOf = (batches: readonly ChosenBreaks[], test: (found: Found) => boolean = () => true): number =>
  eachOf(batches).reduce((count, found) => count + Number(test(found)), 0);

export const hasFlag = ({ list, one }: Found, flag: number): boolean => (list.breaks.flags[one] & flag) !== 0;

/** The breaks' ids, each tagged with its figures. */
export function targetsOf(batches: readonly ChosenBreaks[]): TaggedIds {
  const picked = (of: (list: Worklist) => Int32Array): Int32Array =>
    joined(batches.map(({ list, breaks }) => gathered(of(list), breaks)));
  return {
    high: picked(({ breaks }) => breaks.ids.keys.high),
    low: picked(({ breaks }) => breaks.ids.keys.low),
    tag: picked(({ breaks }) => breaks.figures),
  };
}

/** Works out a change and stores it. If anyone else changed the workspace meanwhile, it is worked out again. */
export const settled = <T>(context: WriteContext, prepare: (db: Db) => Promise<(change: Change) => T>): Promise<T> =>
  transact(context, async (db) => {
    const head = auditHead(db).hash;
    return { write: await prepare(db), holds: (latest) => auditHead(latest).hash === head };
  });
