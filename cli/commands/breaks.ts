import type { Command } from 'commander';
import type { Item } from '../../core/recon/review/grid/items.ts';
import type { Done } from '../../core/recon/review/work.ts';
import type { InputOf } from '../../core/app/map.ts';
import { counted } from '../../core/base/problem.ts';
import { showNumber } from '../../core/base/values/display.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';
import { withPackage } from './disputes.ts';

/** Of a table for people. JSON has every break. */
const MOST_SHOWN = 200;

export const breakTable = (items: readonly Item[]): string =>
  textTable(
    ['Id', 'State', 'Status', 'Impact', 'Cause', 'Age', 'Owner', 'Notes', 'Key'],
    items.map((item) => [
      item.id,
      item.state,
      item.status,
      showNumber(item.impact, 2),
      item.cause,
      item.ageDays,
      item.assignee,
      item.notes.length || '',
      Object.values(item.key).filter(Boolean).join(' '),
    ]),
  );

function registerSignOff(program: Command, terminal: Terminal): void {
  program
    .command('sign-off')
    .description("record a day's review, and lock the date")
    .argument('<model>', "the model's name")
    .requiredOption('--date <date>', 'the business date')
    .option('--reason <text>', 'why, for the audit log (needed)')
    .option('--reopen', 'unlock the date instead')
    .action(async (model: string, flags: Omit<InputOf<'breaks.signOff'>, 'model'>) => {
      const done = await terminal.call('breaks.signOff', { model, ...flags });
      terminal.warn(done.warnings);
      terminal.print(done, ({ date, signedOff }) =>
        signedOff
          ? `${date} of ${model} is signed off. Later runs for it are what-if.`
          : `${date} of ${model} is open again.`,
      );
    });
}

export function register(program: Command, terminal: Terminal): void {
  const breaks = program.command('breaks').description('work the queue of breaks');
  function report(done: Done, verb: string): void {
    terminal.warn(done.warnings);
    terminal.print(done, () => `${verb} ${counted(done.breaks, 'break')}.`);
  }

  breaks
    .command('list')
    .description('breaks, largest dollars first; by default all but the accepted and the cleared')
    .option('--state <state>', 'open, investigating, disputed, accepted, withdrawn, cleared or all')
    .option('--model <name>', 'only this model')
    .option('--limit <count>', 'only the largest', Number)
    .action(async (flags: InputOf<'breaks.list'>) => {
      const { items, all } = await terminal.call('breaks.list', {
        limit: terminal.options.json ? undefined : MOST_SHOWN,
        ...flags,
      });
      const rest = all > items.length ? `\nAnd ${counted(all - items.length, 'more break')}. --limit shows more.` : '';
      terminal.print(items, () => (all === 0 ? 'There is no such break.' : breakTable(items) + rest));
    });

  breaks
    .command('note')
    .description('add a note to a break')
    .argument('<id>', 'from the list; its first six characters will do')
    .argument('<text>')
    .action(async (id: string, text: string) =>
      report(await terminal.call('breaks.note', { breaks: { ids: [id] }, text }), 'Added the note to'),
    );

  breaks
    .command('set')
    .description('change the state or the owner of breaks')
    .argument('<id...>')
    .option('--state <state>', 'open, investigating, disputed or accepted')
    .option('--reason <text>', 'why; needed to accept')
    .option('--assign <name>', 'who works them; "" for nobody')
    .action(
      async (
        ids: string[],
        { assign, ...flags }: Pick<InputOf<'breaks.set'>, 'state' | 'reason'> & { assign?: string },
      ) =>
        report(
          await terminal.call('breaks.set', { breaks: { ids }, ...flags, assignee: assign === '' ? null : assign }),
          'Changed',
        ),
    );

  breaks
    .command('match')
    .description('match unmatched rows by hand')
    .argument('<id...>')
    .option('--reason <text>', 'why, for the audit log (needed)')
    .action(async (ids: string[], flags: { reason: string }) =>
      report(await terminal.call('breaks.match', { breaks: { ids }, ...flags }), 'Matched'),
    );

  breaks
    .command('unmatch')
    .description('undo a match by hand')
    .argument('<id>', 'any break of the match')
    .option('--reason <text>', 'why')
    .action(async (id: string, flags: { reason?: string }) =>
      report(await terminal.call('breaks.unmatch', { id, ...flags }), 'Reopened'),
    );

  breaks
    .command('undo')
    .description('take back a change of state or owner, or a match by hand; by default your latest')
    .option('--entry <number>', "the change's entry in the audit log", Number)
    .option('--reason <text>', 'why')
    .action(async (flags: InputOf<'breaks.undo'>) =>
      report(await terminal.call('breaks.undo', flags), 'Undid the change to'),
    );

  breaks
    .command('export')
    .description("write a model's queue, with what was accepted lately")
    .argument('<model>')
    .requiredOption('--out <file>', 'a .csv, .xlsx or .parquet file')
    .option('--all', 'every break that it has ever had')
    .action(async (model: string, { out, all }: { out: string; all?: true }) =>
      terminal.print(
        await terminal.call('breaks.export', { model, out, ended: all }),
        (done) => `Wrote ${counted(done.breaks, 'break')} to ${out}.`,
      ),
    );

  withPackage(breaks, terminal, 'breaks', (ids) => ({ breaks: { ids } }));
  registerSignOff(program, terminal);
}
