import { hash, randomBytes } from 'node:crypto';
import { quoted, refuse } from '../../base/problem.ts';
import type { Change } from '../audit.ts';
import type { Db } from '../workspace.ts';
import { currentAccounts, deriveKey, isKeyOf, samePerson, type Account } from './authorize.ts';

export const ACCOUNT_ACTIONS = ['account.add', 'account.reset', 'account.role', 'account.disable'] as const;

export function newSecret(passphrase: string): Pick<Account, 'salt' | 'key'> {
  const salt = randomBytes(16).toString('hex');
  return { salt, key: deriveKey(passphrase, salt) };
}

/** A window that was left signed in must not be enough to take the account over. */
export function requirePassphrase(account: Account, passphrase: string): void {
  if (isKeyOf(account, deriveKey(passphrase, account.salt))) return;
  refuse({
    code: 'account.oldPassphrase',
    cause: `That is not the old passphrase of ${account.name}.`,
    remedy: 'Type it again. If it is forgotten, another admin can reset it.',
  });
}

/** What the log says of an account. The seal shows a swapped passphrase, and gives no help in guessing one. */
export const loggedAccount = ({ name, role, disabled, salt, key }: Account, login?: string) => ({
  name,
  role,
  disabled: Boolean(disabled),
  seal: hash('sha256', salt + key),
  login,
});

export const findAccount = (db: Db, name: string): Account | undefined =>
  currentAccounts(db).find((account) => samePerson(account.name, name));

export const accountNamed = (db: Db, name: string): Account =>
  findAccount(db, name) ??
  refuse({
    code: 'account.unknown',
    cause: `There is no account ${quoted(name)}.`,
    remedy: 'Check the name against the list of users.',
  });

/** Stores an account as it now stands. No change may leave the workspace without someone who can manage it. */
export function saveAccount(
  { db, log }: Change,
  action: (typeof ACCOUNT_ACTIONS)[number],
  account: Account,
  { reason, login }: { reason?: string; login?: string },
): Pick<Account, 'name' | 'role'> {
  const others = currentAccounts(db).filter(({ name }) => name !== account.name);
  if (![...others, account].some(({ role, disabled }) => role === 'admin' && !disabled)) {
    const isFirst = action === 'account.add';
    refuse({
      code: 'account.admin',
      cause: isFirst ? 'The first account must be an admin.' : `${account.name} is the only active admin.`,
      remedy: isFirst ? 'Give it the role admin.' : 'Add another admin first.',
    });
  }
  db.prepare('INSERT INTO accounts VALUES (NULL, :name, :role, :disabled, :salt, :key, :entry)').run({
    ...account,
    entry: log(action, loggedAccount(account, login), reason),
  });
  return { name: account.name, role: account.role };
}
