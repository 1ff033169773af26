import type { Command } from 'commander';
import { refuse } from '../../core/base/problem.ts';
import { askSecret } from '../secret.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

async function newPassphrase(name: string): Promise<string> {
  const given = process.env.TIEOUT_NEW_PASSPHRASE;
  if (given !== undefined) return given;
  if (!process.stdin.isTTY) {
    refuse({
      code: 'usage',
      cause: 'A new passphrase is needed, and there is no terminal to ask on.',
      remedy: 'Set TIEOUT_NEW_PASSPHRASE.',
    });
  }
  const typed = await askSecret(`New passphrase for ${name}: `);
  if (typed === (await askSecret('Once more: '))) return typed;
  refuse({ code: 'usage', cause: 'The two passphrases differ.', remedy: 'Try again.' });
}

/** It signs in, and is also the old one if the account is the user's own, so it is asked for once. */
async function ownPassphrase(terminal: Terminal): Promise<string | undefined> {
  const { user, passphrase: given } = terminal.newSession().credentials;
  if (given !== undefined || !process.stdin.isTTY) return given;
  const passphrase = await askSecret(`Passphrase for ${user}: `);
  await terminal.call('accounts.signIn', { name: user, passphrase });
  return passphrase;
}

export function register(program: Command, terminal: Terminal): void {
  const user = program.command('user').description('accounts and roles');
  user
    .command('add')
    .description('add an account; the first must be an admin, and turns two-person control on')
    .argument('<name>')
    .requiredOption('--role <role>', 'analyst, approver or admin')
    .action(async (name: string, { role }) => {
      const added = await terminal.call('accounts.add', { name, role, passphrase: await newPassphrase(name) });
      terminal.print(added, () => `Added ${added.name} as an ${added.role}.`);
    });
  user
    .command('list')
    .description('list the accounts')
    .action(async () => {
      terminal.print(await terminal.call('accounts.list', {}), (accounts) =>
        accounts.length === 0
          ? 'This workspace has no accounts. "tieout user add NAME --role admin" turns them on.'
          : textTable(
              ['Name', 'Role', 'State'],
              accounts.map(({ name, role, disabled }) => [name, role, disabled ? 'disabled' : 'active']),
            ),
      );
    });
  user
    .command('reset')
    .description('set a new passphrase, which also enables a disabled account')
    .argument('<name>')
    .option('--reason <text>', 'why, for the audit log')
    .action(async (name: string, flags) => {
      const passphrases = { old: await ownPassphrase(terminal), passphrase: await newPassphrase(name) };
      const account = await terminal.call('accounts.reset', { name, ...passphrases, ...flags });
      terminal.print(account, () => `${account.name} has a new passphrase.`);
    });
  user
    .command('set')
    .description("change an account's role")
    .argument('<name>')
    .requiredOption('--role <role>', 'analyst, approver or admin')
    .option('--reason <text>', 'why, for the audit log')
    .action(async (name: string, flags) => {
      const account = await terminal.call('accounts.setRole', { name, ...flags });
      terminal.print(account, () => `${account.name} is now an ${account.role}.`);
    });
  user
    .command('disable')
    .description('stop an account from signing in; its past entries stay')
    .argument('<name>')
    .option('--reason <text>', 'why, for the audit log')
    .action(async (name: string, flags) => {
      const account = await terminal.call('accounts.disable', { name, ...flags });
      terminal.print(account, () => `${account.name} is disabled.`);
    });
}
