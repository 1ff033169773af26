import type { Command } from 'commander';
import type { InputOf } from '../../core/commands/map.ts';
import { counted } from '../../core/problem.ts';
import { showMoney, showNumber } from '../../core/values/display.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

type Request = InputOf<'disputes.package'>;

/** Adds `package` to the commands for breaks, or for rejected lines. */
export function withPackage(
  parent: Command,
  terminal: Terminal,
  what: string,
  about: (ids: string[]) => Request['about'],
): void {
  parent
    .command('package')
    .description(`make the zip that disputes ${what} with the other party`)
    .argument('<id...>')
    .requiredOption('--out <file>', 'a .zip file')
    .option('--reference <text>', 'default: the next number')
    .option('--due <date>', "when the reply is due (default: after the party's deadline)")
    .action(async (ids: string[], flags: Omit<Request, 'about'>) => {
      const { summary: _, ...sent } = await terminal.call('disputes.package', { about: about(ids), ...flags });
      const { reference, party, amount, count, due } = sent;
      terminal.print(
        sent,
        () =>
          `Wrote ${flags.out}: dispute ${reference} with ${party}, ${showMoney(amount)} on ${counted(count, 'item')}, due ${due}.`,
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
