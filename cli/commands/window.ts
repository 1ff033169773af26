import { InvalidArgumentError, type Command } from 'commander';
import { showBytes } from '../../core/values/display.ts';
import { quoted, refuse } from '../../core/problem.ts';
import type { WindowOptions } from '../serve/serve.ts';
import type { Terminal } from '../terminal.ts';

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError('It must be a number up to 65535.');
}

export function register(program: Command, terminal: Terminal): void {
  /** A workspace that is named must be there and readable, so that a slip of the finger opens no empty window. */
  async function windowOptions(file: string | undefined): Promise<WindowOptions> {
    if (file !== undefined) await terminal.call('workspace.open', { path: file });
    terminal.close();
    return { workspace: file ?? terminal.options.workspace, user: terminal.newSession().credentials.user };
  }
  const open = async (file?: string): Promise<void> =>
    (await import('../window/open.ts')).openWindow(await windowOptions(file));

  program
    .usage('[options] [command]')
    .helpCommand(true)
    .argument('[words...]')
    .action(async ([word]: string[]) => {
      if (word === undefined || word.endsWith('.tieout')) return open(word);
      const { closest } = await import('fastest-levenshtein');
      const nearest = closest(
        word,
        program.commands.map((command) => command.name()),
      );
      refuse({
        code: 'usage',
        cause: `There is no command ${quoted(word)}. The nearest is "${nearest}".`,
        remedy: '"tieout --help" lists them all.',
      });
    });

  program
    .command('open')
    .description('open the window (also with no command)')
    .argument('[file]', 'a workspace')
    .action(open);

  program
    .command('serve')
    .description('show the same window in a browser on this computer')
    .argument('[file]', 'a workspace')
    .option('--port <number>', 'the port (default: any that is free)', portNumber)
    .action(async (file: string | undefined, { port = 0 }: { port?: number }) => {
      const { serve } = await import('../serve/serve.ts');
      await serve(await windowOptions(file), port, (url) => terminal.print({ url }, () => url));
    });

  program
    .command('backup')
    .description('make a consistent copy of the workspace, also while the window is open')
    .requiredOption('--out <file>', 'the copy')
    .action(async ({ out }: { out: string }) => {
      terminal.print(
        await terminal.call('workspace.backup', { out }),
        ({ path, size }) => `Saved ${path} (${showBytes(size)}).`,
      );
    });
}
