import type { Command } from 'commander';
import type { FileSummary } from '../../core/prices/store.ts';
import { ADVICE, counted } from '../../core/base/problem.ts';
import { readOptionsOf, repeated } from '../options.ts';
import type { Terminal } from '../terminal.ts';
import { textTable, type Cell } from '../text-table.ts';

const COMPONENTS = 'total (the default), energy, congestion, loss, ghg or energy-weighted';

const FILE_COLUMNS = ['Import', 'File', 'Prices', 'Nodes', 'From', 'To', 'Rows'];

function fileCells(file: FileSummary & { import: number }): Cell[] {
  return [file.import, file.name, file.series.join(', '), file.nodes, file.from, file.to, file.rows];
}

function registerCleanse(program: Command, terminal: Terminal): void {
  program
    .command('cleanse')
    .description('merge partial rows of nodal prices into one row for each node and day')
    .argument('<file...>', 'files with Create date, Node identifier, Observation Date and the hours 1 to 25')
    .requiredOption('--out <file>', 'the file to write: .csv, .xlsx or .parquet')
    .option('--ties <rule>', 'conflict (the default) leaves a disputed cell blank; last takes the later row')
    .option('--hours <count>', 'ordinal or clock: how the columns count on a day when the clock changes')
    .option('--timezone <zone>', 'the zone of the days (default: America/New_York)')
    .option('--report <file>', 'list each conflict, gap and invalid row, with its source lines')
    .action(async (files: string[], flags) => {
      const options = readOptionsOf(terminal.options);
      const { findings: _, ...summary } = await terminal.call('prices.cleanse', { files, options, ...flags });
      terminal.warn(summary.warnings);
      terminal.print(
        summary,
        ({ rowsIn, rowsOut, conflicts, gaps, invalid }) =>
          `${counted(rowsIn, 'row')} in, ${counted(rowsOut, 'row')} out: ${counted(conflicts, 'conflict')}, ${counted(gaps, 'gap')}, ${counted(invalid, 'invalid row')}.`,
      );
    });
}

function registerImport(prices: Command, terminal: Terminal): void {
  prices
    .command('import')
    .description(
      'store downloads from PJM, MISO, NYISO, ISO-NE, ERCOT, CAISO or SPP, or files in the layout of cleanse',
    )
    .argument('<file...>', 'plain or zipped')
    .option('--market <market>', 'da or rt, for a file that does not say')
    .option('--node-ids', "add each node's id to its name, for files in which nodes share names")
    .option('--component <name>', `for the layout of cleanse: ${COMPONENTS}`)
    .option('--hours <count>', 'for the layout of cleanse: ordinal or clock')
    .option('--timezone <zone>', 'for the layout of cleanse (default: America/New_York)')
    .option('--report <file>', 'list each conflict, gap, incomplete hour, replaced price and invalid row')
    .action(async (files: string[], flags) => {
      const options = readOptionsOf(terminal.options);
      const { findings: _, ...summary } = await terminal.call('prices.import', { files, options, ...flags });
      terminal.warn(summary.warnings);
      terminal.print(summary, ({ imported, unchanged, replaced, conflicts, gaps, incomplete, invalid }) => {
        const known = unchanged.map(
          (name) => `${name} was imported before, so nothing has changed. To read it another way, withdraw it first.`,
        );
        if (imported.length === 0) return known.join('\n');
        const counts = `${counted(replaced, 'hourly price')} replaced, ${counted(conflicts, 'conflict')}, ${counted(gaps, 'gap')}, ${counted(incomplete, 'incomplete hour')}, ${counted(invalid, 'invalid row')}.`;
        return [textTable(FILE_COLUMNS, imported.map(fileCells)), counts, ...known].join('\n');
      });
    });
}

function registerExport(prices: Command, terminal: Terminal): void {
  prices
    .command('export')
    .description('write stored prices with a row for each node and day, and a column for each hour')
    .requiredOption('--out <file>', 'the file to write: .csv, .xlsx or .parquet')
    .option('--component <name>', COMPONENTS)
    .option('--market <market>', 'da or rt')
    .option('--node <name>', 'only this node; repeat it for more', repeated)
    .option('--from <date>', 'the first day')
    .option('--to <date>', 'the last day')
    .option('--interval <minutes>', '5, 15 or 60, where a market has prices of several lengths', Number)
    .option('--iso <name>', 'where two ISOs have a node of the same name')
    .action(async ({ node: nodes, ...flags }) => {
      const summary = await terminal.call('prices.export', { nodes, ...flags });
      terminal.warn(summary.warnings);
      terminal.print(summary, ({ rows, gaps }) => `${counted(rows, 'row')} written, with ${counted(gaps, 'gap')}.`);
    });
}

function registerStale(prices: Command, terminal: Terminal): void {
  prices
    .command('stale')
    .description('list the runs whose prices a later import or withdrawal has changed')
    .option('--run-again', 'run each again with its stored files, unless its date is signed off')
    .action(async ({ runAgain }) => {
      const rows = [];
      for (const stale of await terminal.call('prices.stale', {})) {
        const { model, date, signedOff } = stale;
        const again = runAgain && !signedOff ? await terminal.call('runs.reconcile', { model, date, add: true }) : null;
        terminal.warn(again?.warnings ?? []);
        rows.push({ ...stale, replacedBy: again && !again.whatIf ? again.run : null });
      }
      const calculations = (await terminal.call('drill.staleCalculations', {})).filter(({ isLatest }) => isLatest);
      terminal.warn(
        calculations.map(
          ({ calculation }) => `Prices have changed under calculation ${calculation}. ${ADVICE.staleCalculations}`,
        ),
      );
      terminal.print(rows, (all) =>
        all.length === 0
          ? 'No run stands on prices that have changed.'
          : textTable(
              ['Run', 'Model', 'Date', 'A changed price', ''],
              all.map(({ run, model, date, change, signedOff, replacedBy }) => [
                run,
                model,
                date,
                change,
                signedOff ? 'signed off' : replacedBy && `replaced by run ${replacedBy}`,
              ]),
            ),
      );
    });
}

export function register(program: Command, terminal: Terminal): void {
  registerCleanse(program, terminal);
  const prices = program.command('prices').description('keep the prices that the ISOs publish');
  registerImport(prices, terminal);
  registerExport(prices, terminal);
  registerStale(prices, terminal);

  prices
    .command('imports')
    .description('list the imported files, newest first')
    .action(async () => {
      terminal.print(await terminal.call('prices.imports', {}), (imports) =>
        textTable(
          [...FILE_COLUMNS, 'Imported', 'Withdrawn'],
          imports.map((record) => [...fileCells(record), record.at.slice(0, 10), record.withdrawn]),
        ),
      );
    });

  prices
    .command('withdraw')
    .description('set an import aside, so that its prices no longer count')
    .argument('<import>', 'its number in `prices imports`', Number)
    .requiredOption('--reason <text>', 'why')
    .action(async (id: number, { reason }) => {
      const withdrawn = await terminal.call('prices.withdraw', { import: id, reason });
      terminal.warn(withdrawn.warnings);
      terminal.print(withdrawn, ({ name }) => `Withdrew import ${id}, ${name}.`);
    });
}
