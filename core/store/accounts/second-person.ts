import { refuse } from '../../base/problem.ts';
import type { Db } from '../workspace.ts';
import { accountsAreOn, aliasesOf, samePerson, type Actor } from './authorize.ts';

/** With accounts on, nobody decides their own work. */
export const isOwnWork = ({ name, aliases = [], verified }: Omit<Actor, 'role'>, author: string): boolean =>
  verified && [name, ...aliases].some((one) => samePerson(one, author));

/** `what` follows the author's name: "proposed this change". */
export function requireSecondPerson(actor: Actor, author: string, what: string): void {
  if (!isOwnWork(actor, author)) return;
  const who = samePerson(actor.name, author) ? actor.name : `${author}, who is also ${actor.name},`;
  refuse({
    code: 'account.secondPerson',
    cause: `${who} ${what}, so a second person must decide.`,
    remedy: 'Ask another approver to do it.',
  });
}

/** The approver that a preview supposes this user to be. A preview changes nothing, so it needs no passphrase. */
export const supposedApprover = (db: Db, name: string): Actor => ({
  name,
  role: 'approver',
  verified: accountsAreOn(db),
  aliases: aliasesOf(db, name),
});
