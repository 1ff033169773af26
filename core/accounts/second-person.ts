import { refuse } from '../problem.ts';
import { samePerson, type Actor } from './authorize.ts';

/** With accounts on, nobody decides their own work. */
export const isOwnWork = (actor: Pick<Actor, 'name' | 'verified'>, author: string): boolean =>
  actor.verified && samePerson(actor.name, author);

/** `deed` follows the actor's name: "proposed this change". */
export function requireSecondPerson(actor: Actor, author: string, deed: string): void {
  if (!isOwnWork(actor, author)) return;
  refuse({
    code: 'account.secondPerson',
    cause: `${actor.name} ${deed}, so a second person must decide.`,
    remedy: 'Ask another approver to do it.',
  });
}
