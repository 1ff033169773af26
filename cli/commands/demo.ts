import type { Command } from 'commander';
import type { Terminal } from '../terminal.ts';

export function register(program: Command, terminal: Terminal): void {
  program
    .command('demo')
    .description(
      'make a new workspace with a generated month: the one that --workspace names, else one in your data folder',
    )
    .option('--until <date>', 'its last day (default: today)')
    .option('--month-end', "make a month that is ready to close before PJM's bill, and that bill")
    .action(async (flags: { until?: string; monthEnd?: boolean }) =>
      terminal.print(
        await terminal.call('demo.make', { out: terminal.options.workspace, ...flags }),
        ({ path, date, bill }) =>
          `Made a month of work up to ${date}.${bill ? ` PJM's bill is ${bill}.` : ''} To see it:\n  tieout open "${path}"`,
      ),
    );
}
