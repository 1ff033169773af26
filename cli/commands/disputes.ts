import type { Command } from 'commander';
import type { InputOf } from '../../core/app/map.ts';
import { counted } from '../../core/base/problem.ts';
import { showMoney, showNumber } from '../../core/base/values/display.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

type PackageInput = InputOf<'disputes.package'>;

const UNNAMED =
  'The model names no counterparty for these rows, so they may be of several firms. Say whom they are for with --to, or check before you send it.';

/** Adds `package` to the commands for breaks, or for rejected lines. */
export function withPackage(
  parent: Command,
  terminal: Terminal,
  what: string,
  about: (ids: string[]) => PackageInput['about'],
): void {
  parent
    .command('package')
    .description(`make the zip that disputes ${what} with the other party`)
    .argument('<id...>')
    .requiredOption('--out <file>', 'a .zip file')
    .option('--to <party>', 'whom the rows are for, where the model does not say')
    .option('--reference <text>', 'default: the next number; one in use makes a revision, which keeps all its items')
    .option('--due <date>', "when the reply is due (default: after the party's deadline)")
    .action(async (ids: string[], flags: Omit<PackageInput, 'about'>) => {
      const {
        summary: _,
        stamp: __,
        isUnnamed,
        ...sent
      } = await terminal.call('disputes.package', { about: about(ids), ...flags });
      const { reference, revision, party, amount, count, partners, due } = sent;
      const warnings = isUnnamed && flags.to === undefined ? [UNNAMED, ...sent.warnings] : sent.warnings;
      const name = revision > 1 ? `${reference}, revision ${revision},` : reference;
      const along = partners > 0 ? ` The claim is net of ${counted(partners, 'partner break')} that came along.` : '';
      terminal.warn(warnings);
      terminal.print(
        { ...sent, warnings },
        () =>
          `Wrote ${flags.out}: dispute ${name} with ${party}, ${showMoney(amount)} on ${counted(count, 'item')}, due ${due}.${along}`,
      );
    });
}

export function register(program: Command, terminal: Terminal): void {
  const disputes = program.command('disputes').description('disputes that were sent, and their deadlines');
  disputes
    .command('list')
    .description('every dispute, the open ones first')
    .action(async () =>
      terminal.print(await terminal.call('disputes.list', {}), (all) =>
        all.length === 0
          ? 'No dispute has been sent.'
          : textTable(
              ['Reference', 'With', 'Amount', 'Items', 'Still open', 'Due'],
              all.map(({ reference, party, amount, count, open, due }) => [
                reference,
                party,
                showNumber(amount, 2),
                count,
                open,
                due,
              ]),
            ),
      ),
    );
  disputes
    .command('deadline')
    .description('set how long a market or counterparty has to reply')
    .argument('<party>', 'such as PJM')
    .argument('<days>', 'counted from the day of the package', Number)
    .action(async (party: string, days: number) => {
      await terminal.call('disputes.setDeadline', { party, days });
      terminal.print({ party, days }, () => `${party} has ${counted(days, 'day')} to reply to later disputes.`);
    });
}
