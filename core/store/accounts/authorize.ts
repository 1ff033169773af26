import { scryptSync, timingSafeEqual } from 'node:crypto';
import { ADVICE, quoted, refuse } from '../../base/problem.ts';
import type { Db } from '../workspace.ts';
import { canonicalCode } from '../../base/values/text.ts';

/** From least to most: each role may do all that the earlier ones may. */
export const ROLES = ['analyst', 'approver', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export interface Account {
  name: string;
  role: Role;
  disabled: number;
  salt: string;
  key: string;
}

export interface Credentials {
  user: string;
  passphrase?: string;
  /** The key derived when the passphrase was last checked, so that a window need not keep the passphrase. */
  key?: string;
}

/** Who acts. Without accounts the name is unverified, and that one person may do everything. */
export interface Actor {
  name: string;
  role: Role;
  verified: boolean;
  /** The names that the same person goes by. */
  aliases?: string[];
}

export const currentAccounts = (db: Db): Account[] =>
  db
    .prepare<[], Account>(
      'SELECT name, role, disabled, salt, key FROM accounts WHERE id IN (SELECT max(id) FROM accounts GROUP BY name) ORDER BY name',
    )
    .all();

export const accountsAreOn = (db: Db): boolean => db.prepare('SELECT 1 FROM accounts LIMIT 1').get() !== undefined;

export const samePerson = (a: string, b: string): boolean => canonicalCode(a) === canonicalCode(b);

interface Founder {
  account: string;
  actor: string;
  login: string | null;
}

/** Who turned accounts on: the first account, the name that acted, and the system's login name where it was logged. */
export const founderOf = (db: Db): Founder | undefined =>
  db
    .prepare<[], Founder>(
      `SELECT name AS account, actor, detail ->> 'login' AS login
       FROM accounts JOIN audit ON audit.id = entry ORDER BY accounts.id LIMIT 1`,
    )
    .get();

/** The founder's names are one person. Given any of them, this gives them all. */
export function aliasesOf(db: Db, name: string): string[] {
  const names = Object.values(founderOf(db) ?? {}).filter((one) => typeof one === 'string');
  return names.some((one) => samePerson(one, name)) ? names : [];
}

export const hasRole = (actor: Actor, role: Role): boolean => ROLES.indexOf(actor.role) >= ROLES.indexOf(role);

export function requireRole(actor: Actor, role: Role): void {
  if (hasRole(actor, role)) return;
  refuse({
    code: 'account.role',
    cause: `This needs an ${role}, and ${actor.name} is an ${actor.role}.`,
    remedy: `Ask an ${role} to do it.`,
  });
}

export const deriveKey = (passphrase: string, salt: string): string =>
  scryptSync(passphrase.normalize('NFC'), salt, 32, { N: 2 ** 15, r: 8, p: 1, maxmem: 2 ** 26 }).toString('hex');

export const isKeyOf = (account: Account, key: string): boolean =>
  timingSafeEqual(Buffer.from(key), Buffer.from(account.key));

/** Checks who is calling and that they hold a role. A passphrase that holds is swapped for its key in `credentials`. */
export function authorize(db: Db, credentials: Credentials, role: Role): Actor {
  if (!accountsAreOn(db)) return { name: credentials.user, role: 'admin', verified: false };
  if (credentials.passphrase === undefined && credentials.key === undefined) {
    refuse({
      code: 'account.signIn',
      cause: 'This workspace has accounts, so every change needs a user and their passphrase.',
      remedy: ADVICE.signIn,
    });
  }
  const account = currentAccounts(db).find(({ name }) => samePerson(name, credentials.user));
  const key = credentials.key ?? deriveKey(credentials.passphrase ?? '', account?.salt ?? '');
  if (!account || !isKeyOf(account, key)) {
    refuse({
      code: 'account.denied',
      cause: `${quoted(credentials.user)} has no account with that passphrase.`,
      remedy: 'Check the name and the passphrase. An admin can reset it.',
    });
  }
  if (account.disabled) {
    refuse({
      code: 'account.disabled',
      cause: `The account ${quoted(account.name)} is disabled.`,
      remedy: 'An admin can enable it, with a new passphrase.',
    });
  }
  credentials.key = key;
  delete credentials.passphrase;
  const actor = { name: account.name, role: account.role, verified: true, aliases: aliasesOf(db, account.name) };
  requireRole(actor, role);
  return actor;
}
