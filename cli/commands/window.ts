import { InvalidArgumentError, type Command } from 'commander';
import { showBytes } from '../../core/base/values/display.ts';
import { quoted, refuse } from '../../core/base/problem.ts';
import type { WindowOptions } from '../serve/serve.ts';
import type { Terminal } from '../terminal.ts';

interface Flags {
  new?: boolean;
  port?: number;
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError('It must be a number up to 65535.');
}

export function register(program: Command, terminal: Terminal): void {
  async function windowOptions(file: string | undefined, flags: Flags): Promise<WindowOptions> {
    if (file !== undefined)
      await (await import('../window/named-workspace.ts')).openOrMake(terminal, file, flags.new ?? false);
    terminal.close();
    return { workspace: file ?? terminal.options.workspace, user: terminal.newSession().credentials.user };
  }
  const open = async (file?: string, flags: Flags = {}): Promise<void> =>
    (await import('../window/open.ts')).openWindow(await windowOptions(file, flags));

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
    .option('--new', 'make the workspace if it does not exist')
    .action(open);

  program
    .command('serve')
    .description('show the same window in a browser on this computer')
    .argument('[file]', 'a workspace')
    .option('--new', 'make the workspace if it does not exist')
    .option('--port <number>', 'the port (default: any that is free)', portNumber)
    .action(async (file: string | undefined, flags: Flags) => {
      const { serve } = await import('../serve/serve.ts');
      await serve(await windowOptions(file, flags), flags.port ?? 0, (url) => terminal.print({ url }, () => url));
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
