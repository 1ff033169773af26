import { Option, type Command } from 'commander';
import type { Difference, Verdict } from '../../core/desk/audit/verify.ts';
import { counted } from '../../core/base/problem.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

const CHECK_FAILED = 1;

const differenceText = ({ check, entry, text }: Difference): string =>
  `${check}${entry === null ? '' : `, entry ${entry}`}: ${text}`;

const verdictText = ({ ok, checks, problems, notes, head }: Verdict): string =>
  [
    textTable(
      ['Check', 'Result', 'Covers'],
      checks.map((check) => [check.name, check.ok ? 'ok' : 'FAILED', check.summary]),
    ),
    ...problems.map(differenceText),
    ...notes.map((note) => `Note: ${differenceText(note)}`),
    '',
    !ok
      ? 'The workspace failed verification.'
      : notes.length > 0
        ? `Everything is as it was stored, with ${counted(notes.length, 'note')}.`
        : 'Everything checked agrees.',
    head.entry === 0 ? 'The log is empty.' : `The log's head is entry ${head.entry}: ${head.hash}`,
  ].join('\n');

export function register(program: Command, terminal: Terminal): void {
  program
    .command('log')
    .description('the audit log: who did what, when and why')
    .argument('[word...]', 'only entries with all these words, such as a name, a node or ledger.approve')
    .option('--from <date>', 'only entries made from this date')
    .option('--to <date>', 'only entries made up to this date')
    .addOption(new Option('--last <count>', 'only the newest entries').argParser(Number).conflicts('out'))
    .option('--out <file>', 'write it as .csv, .xlsx or .parquet')
    .action(async (words: string[], { last, out, from, to }) => {
      const ends = [
        ['atLeast', from],
        ['atMost', to],
      ] as const;
      const filters = ends.flatMap(([test, day]) => (day === undefined ? [] : { column: 'day', test, values: [day] }));
      const view = { search: words.join(' '), filters };
      if (out !== undefined) {
        const written = await terminal.call('audit.export', { view, out });
        return terminal.print(written, ({ entries }) => `Wrote ${counted(entries, 'entry', 'entries')} to ${out}.`);
      }
      terminal.print(await terminal.call('audit.entries', { view, last }), (entries) =>
        textTable(
          ['Entry', 'When', 'Who', 'Action', 'What and why'],
          entries.map(({ id, at, actor, verified, action, summary, reason }) => [
            id,
            at,
            verified ? actor : `${actor} (unverified)`,
            action,
            reason === null ? summary : `${summary}. Why: ${reason}`,
          ]),
        ),
      );
    });
  program
    .command('verify')
    .description('check the whole workspace again; exit status 1 if anything differs')
    .option('--run <number>', 'replay just this run', Number)
    .option('--head <hash>', 'also check that a head written down earlier is still in the log')
    .action(async (flags) => {
      const verdict = await terminal.call('audit.verify', flags);
      terminal.print(verdict, verdictText);
      if (!verdict.ok) process.exitCode = CHECK_FAILED;
    });
}
