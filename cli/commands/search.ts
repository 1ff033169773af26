import type { Command } from 'commander';
import { counted } from '../../core/base/problem.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';
import { breakTable } from './breaks.ts';

export function register(program: Command, terminal: Terminal): void {
  program
    .command('search')
    .description('find a trade id, counterparty or node in every run, every break and the ledger')
    .argument('<word...>')
    .action(async (words: string[]) =>
      terminal.print(
        await terminal.call('search.all', { text: words.join(' ') }),
        ({ searched, runs, breaks, breakCount, ledgerLines }) =>
          [
            `Searched ${counted(searched, 'run')}. It is in ${counted(breakCount, 'break')} and ${counted(ledgerLines, 'ledger line')}.`,
            runs.length > 0 &&
              textTable(
                ['Run', 'Model', 'Date', 'Matcher', 'Lines'],
                runs.map(({ run, model, date, matcher, counts }) => [
                  run,
                  model,
                  date,
                  matcher,
                  Object.entries(counts)
                    .map(([status, count]) => `${count} ${status}`)
                    .join(', '),
                ]),
              ),
            breaks.length > 0 && breakTable(breaks),
            breaks.length < breakCount && `That is the largest ${breaks.length} of ${counted(breakCount, 'break')}.`,
          ]
            .filter(Boolean)
            .join('\n\n'),
      ),
    );
}
