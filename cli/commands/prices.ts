import type { Command } from 'commander';
import { counted } from '../../core/problem.ts';
import { readOptionsOf } from '../options.ts';
import type { Terminal } from '../terminal.ts';

export function register(program: Command, terminal: Terminal): void {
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
