import * as z from 'zod';
import {
  accountsAreOn,
  authorize,
  currentAccounts,
  requireRole,
  ROLES,
  samePerson,
} from '../../store/accounts/authorize.ts';
import { accountNamed, findAccount, newSecret, requirePassphrase, saveAccount } from '../../store/accounts/manage.ts';
import { requireSecondPerson } from '../../store/accounts/second-person.ts';
import { loginName } from '../user-data/defaults.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { canonicalText } from '../../base/values/text.ts';
import { mutation, query } from '../../store/command.ts';
import { nothing, reason, words } from '../../base/inputs.ts';

const name = words(64)
  .transform(canonicalText)
  .refine((text) => !/\p{C}/u.test(text), 'may not hold control or invisible characters');
const typed = z.string().max(1000).default('');
const role = z.enum(ROLES, { error: `must be one of ${ROLES.join(', ')}` });
const passphrase = z.string().min(8, 'needs at least 8 characters').max(1000, 'may have at most 1000 characters');

export const commands = {
  list: query({
    input: nothing,
    run: ({ workspace }) =>
      currentAccounts(workspace.db).map((account) => ({
        name: account.name,
        role: account.role,
        disabled: Boolean(account.disabled),
      })),
  }),

  /** Refuses as `command` would refuse this session's user, who would be deciding the work of `author`. */
  may: query({
    input: z.strictObject({ command: z.string().optional(), author: z.string().optional() }),
    async run({ session, workspace, roleFor }, { command, author }): Promise<void> {
      const needed = command === undefined ? undefined : await roleFor(command);
      const actor = authorize(workspace.db, session.credentials, needed ?? 'analyst');
      if (author !== undefined) requireSecondPerson(actor, author, 'made this');
    },
  }),

  add: mutation({
    role: 'admin',
    input: z.strictObject({ name, role, passphrase }),
    run(context, input) {
      const account = { name: input.name, role: input.role, disabled: 0, ...newSecret(input.passphrase) };
      const added = context.change((change) => {
        const login = accountsAreOn(change.db) ? undefined : loginName();
        if (!findAccount(change.db, input.name)) return saveAccount(change, 'account.add', account, { login });
        refuse({
          code: 'account.exists',
          cause: `There is an account ${quoted(input.name)} already.`,
          remedy: 'Choose another name, or reset that account.',
        });
      });
      // Whoever turns accounts on goes on as the first admin.
      if (!context.actor.verified) context.session.credentials = { user: account.name, key: account.key };
      return added;
    },
  }),

  /** Anyone may change their own passphrase, given the `old` one. An admin may reset another's, which also enables it. */
  reset: mutation({
    role: 'analyst',
    input: z.strictObject({ name, passphrase, old: typed, reason: reason.optional() }),
    run(context, input) {
      const secret = newSecret(input.passphrase);
      const isOwn = samePerson(input.name, context.actor.name);
      const saved = context.change((change) => {
        if (!isOwn) requireRole(context.actor, 'admin');
        const account = accountNamed(change.db, input.name);
        if (isOwn) requirePassphrase(account, input.old);
        return saveAccount(change, 'account.reset', { ...account, ...secret, disabled: 0 }, { reason: input.reason });
      });
      if (isOwn) context.session.credentials = { user: saved.name, key: secret.key };
      return saved;
    },
  }),

  setRole: mutation({
    role: 'admin',
    input: z.strictObject({ name, role, reason: reason.optional() }),
    run: (context, input) =>
      context.change((change) =>
        saveAccount(
          change,
          'account.role',
          { ...accountNamed(change.db, input.name), role: input.role },
          { reason: input.reason },
        ),
      ),
  }),

  disable: mutation({
    role: 'admin',
    input: z.strictObject({ name, reason: reason.optional() }),
    run: (context, input) =>
      context.change((change) =>
        saveAccount(
          change,
          'account.disable',
          { ...accountNamed(change.db, input.name), disabled: 1 },
          { reason: input.reason },
        ),
      ),
  }),

  /** Makes the session another person's. Without accounts a name is enough, and the log marks it as unverified. */
  signIn: query({
    input: z.strictObject({ name, passphrase: typed }),
    run({ session, workspace: { db } }, input) {
      const credentials = { user: input.name, ...(accountsAreOn(db) && { passphrase: input.passphrase }) };
      const actor = authorize(db, credentials, 'analyst');
      session.credentials = { ...credentials, user: actor.name };
      return actor;
    },
  }),

  signOut: query({
    input: nothing,
    run: ({ session }) => void (session.credentials = { user: loginName() }),
  }),
};
