import { Option, type Command } from 'commander';
import type { OutputOf } from '../../core/app/map.ts';
import { counted } from '../../core/base/problem.ts';
import { showClose, showMoney, showNumber } from '../../core/base/values/display.ts';
import { readOptionsOf } from '../options.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';
import { registerControls } from './ledger-controls.ts';
import { registerReview } from './review.ts';

const OUTCOMES = ['posted', 'held', 'duplicate', 'superseded', 'conflict', 'invalid'] as const;

function balanceText(proof: OutputOf<'ledger.balance'>): string {
  const figures = (['posted', 'pending', 'disputed', 'latest'] as const).map((name) => [
    name,
    showNumber(proof[name], 2),
  ]);
  return [
    textTable(['Balance', 'Dollars'], figures),
    proof.ties
      ? `posted + pending + disputed = latest, in each of ${counted(proof.chains, 'chain')}.`
      : 'The balance does NOT tie. Run "tieout verify".',
    `${counted(proof.held, 'held line')}, ${counted(proof.conflicts, 'conflict')}, ${counted(proof.invalid, 'invalid line')}.`,
  ].join('\n');
}

function lineText({
  id,
  state,
  fault,
  source,
  chain,
  steps,
  sourceText,
}: OutputOf<'ledger.line'> & { sourceText?: string }): string {
  const [first] = chain;
  return [
    `Line ${id}, ${state}: ${first ? `${first.node} ${first.cycle} ${first.operatingDay}` : fault}`,
    `From ${source.name}${source.member && `/${source.member}`}:${source.line}, SHA-256 ${source.sha256}`,
    sourceText,
    first &&
      textTable(
        ['Line', 'Seq', 'Posting date', 'Statement', 'Posted', 'State'],
        chain.map((line) => [line.id, line.seq, line.postingDate, line.amount, line.posted, line.state]),
      ),
    textTable(
      ['Entry', 'When', 'Who', 'Action', 'Became', 'Why'],
      steps.map((step) => [step.entry, step.at, step.by, step.action, step.state, step.reason]),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

interface ExportFlags {
  out: string;
  period?: string;
  all?: boolean;
  journal?: string | true;
}

async function exportLedger(terminal: Terminal, { journal, ...flags }: ExportFlags): Promise<void> {
  const { out } = flags;
  if (journal === undefined) {
    const written = await terminal.call('ledger.export', flags);
    return terminal.print(written, ({ lines }) => `Wrote ${counted(lines, 'line')} to ${out}.`);
  }
  const written = await (journal === true
    ? terminal.call('ledger.journal', flags)
    : terminal.call('ledger.journalAgain', { out, number: Number(journal) }));
  const empty = written.number === null && (await terminal.call('ledger.journals', { period: flags.period })).whyEmpty;
  terminal.print(written, ({ number, lines, net }) =>
    number === null
      ? `${out} has no entries. ${empty ?? ''}`
      : `Wrote journal ${number} to ${out}: ${counted(lines, 'line')}, net ${showMoney(net)}.`,
  );
}

export function register(program: Command, terminal: Terminal): void {
  const ledger = program.command('ledger').description('post PJM statements, each change once');
  ledger
    .command('import')
    .description('post statement lines or bills; late revisions are held for review')
    .argument('<file...>', 'SETTLEMENT_CYCLE_ID, OPERATING_DAY, POSTING_DATE, NODE_ID, AMOUNT, REVISION_SEQ')
    .action(async (files: string[]) => {
      const result = await terminal.call('ledger.import', { files, options: readOptionsOf(terminal.options) });
      terminal.warn(result.warnings);
      const counts = OUTCOMES.map((name) => `${showNumber(result[name])} ${name}`).join(', ');
      terminal.print(result, ({ net }) => `Lines: ${counts}.\nNet posted: ${showMoney(net)}.`);
    });
  ledger
    .command('export')
    .description('write the posted lines, or a journal')
    .requiredOption('--out <file>', 'the file to write: .csv, .xlsx or .parquet')
    .option('--period <month>', 'one GL period, such as 2026-06')
    .addOption(new Option('--all', 'add the lines that did not post').conflicts('journal'))
    .option(
      '--journal [number]',
      'debits and credits for the lines not yet journalled; with a number, that journal again',
    )
    .action((flags) => exportLedger(terminal, flags));
  ledger
    .command('balance')
    .description('prove that posted + pending + disputed = latest')
    .action(async () => terminal.print(await terminal.call('ledger.balance', {}), balanceText));
  ledger
    .command('periods')
    .description('totals by GL period and by accrual period')
    .action(async () => {
      terminal.print(await terminal.call('ledger.periods', {}), ({ gl, accrual, closes }) => {
        const rows = [...new Set([...gl, ...accrual].map(({ period }) => period))]
          .sort()
          .map((period) => [
            period,
            ...[gl, accrual].map((totals) => showNumber(totals.find((each) => each.period === period)?.total, 2)),
            closes.some((close) => close.period >= period) ? 'closed' : 'open',
          ]);
        return textTable(['Period', 'Posted in it', 'Accrued to it', 'State'], rows);
      });
    });
  ledger
    .command('show')
    .description("a line's chain, source and history")
    .argument('<id>', "the line's id", Number)
    .action(async (id: number) => {
      const story = await terminal.call('ledger.line', { id });
      const { lines } = await terminal.call('files.lines', { origin: story.source, lines: [story.source.line] });
      terminal.print({ ...story, sourceText: lines[0]?.text ?? '' }, lineText);
    });
  ledger
    .command('invalid')
    .description('the invalid lines that no later import has replaced and nobody has dismissed')
    .action(async () => {
      terminal.print(await terminal.call('ledger.invalid', {}), (lines) =>
        lines.length === 0
          ? 'No invalid line is left.'
          : textTable(
              ['Id', 'From', 'Fault'],
              lines.map(({ id, file, line, fault }) => [id, `${file}:${line}`, fault]),
            ),
      );
    });
  ledger
    .command('dismiss')
    .description('stop invalid lines from warning; they are kept')
    .argument('<id...>', 'ids from "tieout ledger invalid"')
    .requiredOption('--reason <text>', 'why, for the audit log')
    .action(async (ids: string[], { reason }) => {
      const dismissed = await terminal.call('ledger.dismiss', { ids: ids.map(Number), reason });
      terminal.print(dismissed, () => `Dismissed ${counted(dismissed.ids.length, 'invalid line')}.`);
    });
  ledger
    .command('close')
    .description('close a period and all before it, for good')
    .argument('<period>', 'such as 2026-06')
    .requiredOption('--reason <text>', 'why, for the audit log')
    .action(async (period: string, { reason }) => {
      const closed = await terminal.call('ledger.close', { period, reason });
      terminal.warn(closed.warnings);
      terminal.print(closed, () => `${showClose(closed)}.`);
    });
  registerControls(ledger, terminal);
  registerReview(program, terminal);
}
