import type { Command } from 'commander';
import type { OutputOf } from '../../core/app/map.ts';
import { refuse } from '../../core/base/problem.ts';
import { showDays, showMoney, showNumber } from '../../core/base/values/display.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

function accrualsText({
  month,
  lines,
  gapList,
  total,
  journalled,
  next,
  isClosed,
}: OutputOf<'monthEnd.accruals'>): string {
  const figures = lines.map((one) => [
    one.party,
    one.item,
    one.basis,
    one.days,
    ...[one.amount, one.posted, one.accrual].map((amount) => showNumber(amount, 2)),
    one.account,
    one.source,
  ]);
  const gaps = gapList.map(({ party, items, days, why }) => [party, items.join(', '), showDays(days), why]);
  const rest = isClosed ? 'Not accrued, and the month is closed:' : 'Still to journal:';
  return [
    lines.length > 0 &&
      textTable(['Party', 'Item', 'Basis', 'Days', 'Figure', 'Posted', 'Accrual', 'Account', 'From'], figures),
    gaps.length > 0 && textTable(['Gaps of', 'Items', 'Days', 'Why'], gaps),
    `Accruals for ${month}: ${showMoney(total)}. In journals: ${showMoney(journalled)}. ${rest} ${showMoney(next.net)}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function writeJournal(
  terminal: Terminal,
  input: { month: string; out: string },
  flags: AccrualFlags,
): Promise<void> {
  const { journal, stamp } = flags;
  const written = await (typeof journal === 'string'
    ? terminal.call('monthEnd.journalAgain', { ...input, number: Number(journal.replace(/^A/i, '')) })
    : terminal.call('monthEnd.journal', { ...input, stamp }));
  if ('warnings' in written) terminal.warn(written.warnings);
  terminal.print(written, ({ number, net, total }) =>
    number === null
      ? `${input.out} has no entries. The journals of ${input.month} come to ${showMoney(total)}, and nothing has changed.`
      : `Wrote journal A${number} to ${input.out}: ${showMoney(net)} in ${input.month}, and its reversal in the next period.`,
  );
}

interface AccrualFlags {
  journal?: string | true;
  out?: string;
  stamp?: string;
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command('accruals')
    .description("a month's best figures, less what the ledger has posted")
    .argument('<month>', 'such as 2026-11')
    .option(
      '--journal [number]',
      'write what has changed, with its reversal; with a number such as A1, that journal again',
    )
    .option('--out <file>', 'the journal to write: .csv, .xlsx or .parquet')
    .option('--stamp <stamp>', 'journal only the figures that --json gave with this stamp')
    .action(async (month: string, flags: AccrualFlags) => {
      if ((flags.journal === undefined) !== (flags.out === undefined))
        refuse({ code: 'accruals.flags', cause: '--journal and --out go together.', remedy: 'Give both, or neither.' });
      if (flags.out !== undefined) return writeJournal(terminal, { month, out: flags.out }, flags);
      const accruals = await terminal.call('monthEnd.accruals', { month });
      terminal.warn(accruals.warnings);
      terminal.print(accruals, accrualsText);
    });
  program
    .command('report')
    .description("write the controller's pack for a month")
    .argument('<month>', 'such as 2026-11')
    .requiredOption('--out <file>', 'an .xlsx or .html file')
    .action(async (month: string, { out }: { out: string }) => {
      const written = await terminal.call('monthEnd.report', { month, out });
      terminal.warn(written.warnings);
      terminal.print(written, () => `Wrote the pack for ${month} to ${out}.`);
    });
}
