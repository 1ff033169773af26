import { compareWithLog, type Check } from '../check.ts';
import { isMandated, unsignedEntries } from '../mandate.ts';
import { counted } from '../../base/problem.ts';
import { founderOf, type Account } from './authorize.ts';
import { ACCOUNT_ACTIONS, loggedAccount } from './manage.ts';

export const checkAccounts: Check = (scope) => {
  const { db, fail } = scope;
  const login = founderOf(db)?.login ?? undefined;
  const rows = db
    .prepare<[], Account & { entry: number }>('SELECT * FROM accounts ORDER BY id')
    .all()
    .map((row, place) => ({ entry: row.entry, detail: loggedAccount(row, place === 0 ? login : undefined) }));
  compareWithLog(scope, 'change of account', ACCOUNT_ACTIONS, rows);
  for (const entry of unsignedEntries(db))
    if (!isMandated(entry)) fail('This change was made without signing in, though accounts were on.', entry.id);
  return `${counted(rows.length, 'change')} held to the log`;
};
