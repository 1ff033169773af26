import type { Command } from 'commander';
import type { Terminal } from '../terminal.ts';

export function register(program: Command, terminal: Terminal): void {
  program
    .command('demo')
    .description(
      'make a new workspace with a generated month: the one that --workspace names, else one in your data folder',
    )
    .option('--until <date>', 'its last day (default: today)')
    .action(async ({ until }: { until?: string }) =>
      terminal.print(
        await terminal.call('demo.make', { out: terminal.options.workspace, until }),
        ({ path, date }) => `Made a month of work up to ${date}. To see it:\n  tieout open "${path}"`,
      ),
    );
}
