import { hash } from 'node:crypto';
import type { Actor } from '../../store/accounts/authorize.ts';
import { stamped } from '../../base/shown.ts';
import type { Db } from '../../store/workspace.ts';
import type { Tally } from '../../base/values/display.ts';
import { tallyOf } from './groups.ts';
import { checkMatch, checkState } from './checks.ts';
import { eachOf, targetsOf, type ChosenBreaks } from './choice.ts';
import { WORKING_STATES } from '../breaks/annotations.ts';
import { annotationAt, STATES } from '../breaks/standing.ts';
import { blobOf } from '../breaks/tagged-ids.ts';
import type { Found } from '../queue/worklist.ts';

export const PREVIEWED = ['note', 'assign', 'match', ...WORKING_STATES] as const;
export type Previewed = (typeof PREVIEWED)[number];

/** What a change to some breaks would do. */
export interface Preview extends Tally {
  /** The states, or for an assignment the owners, that it would replace, with how many breaks have each. */
  overwrites: { name: string; count: number }[];
  warnings: string[];
  /** Stands for all this, and for the breaks' ids and figures. */
  stamp: string;
}

function overwrittenBy(verb: Previewed, batches: readonly ChosenBreaks[]): Preview['overwrites'] {
  const nameOf = ({ list, one }: Found): string | null | undefined => {
    if (verb === 'assign') return annotationAt(list, list.assignAnnotation[one])?.assignee;
    return verb === 'note' || STATES[list.state[one]] === verb ? undefined : STATES[list.state[one]];
  };
  const counts = new Map<string, number>();
  for (const name of eachOf(batches).map(nameOf)) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
}

/** Refuses whatever the change itself would be refused for. */
export function previewOf(db: Db, actor: Actor, batches: readonly ChosenBreaks[], verb: Previewed): Preview {
  const check = (): string[] => {
    if (verb === 'note' || verb === 'assign') return [];
    return verb === 'match' ? checkMatch(db, actor, batches) : checkState(db, actor, batches, verb);
  };
  const shown = { warnings: check(), ...tallyOf(batches), overwrites: overwrittenBy(verb, batches) };
  return stamped(shown, hash('sha256', blobOf(targetsOf(batches))));
}
