import type { Command } from 'commander';
import { counted } from '../../core/base/problem.ts';
import { readOptionsOf } from '../options.ts';
import type { Terminal } from '../terminal.ts';

interface ConvertOptions {
  out: string;
  records?: string;
  profile?: string;
  allSheets?: boolean;
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command('convert <file>')
    .description('write any readable file as a plain table')
    .requiredOption('--out <file>', 'a .csv, .xlsx or .parquet file')
    .option('--records <path>', 'the repeated element of an XML or JSON file, such as day/trade')
    .option('--profile <name>', 'read it by this profile, or "none" for its own columns')
    .option('--all-sheets', 'take every sheet of a workbook')
    .action(async (file: string, { out, records, profile, allSheets }: ConvertOptions) => {
      const options = { ...readOptionsOf(terminal.options), records, profile };
      const summary = await terminal.call('files.convert', { file, out, options, allSheets });
      terminal.warn(summary.warnings);
      terminal.print(
        summary,
        ({ rows, columns }) => `Wrote ${counted(rows, 'row')} and ${counted(columns.length, 'column')} to ${out}.`,
      );
    });
}
