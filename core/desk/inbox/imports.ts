import { showMoney, showNumber } from '../../base/values/display.ts';
import { EASTERN } from '../../base/values/zone.ts';
import { auditHead } from '../../store/audit.ts';
import type { WriteContext } from '../../store/command.ts';
import { open, refusedAsStale } from './open.ts';
import { refusalOfFiles, type Opened, type Pass } from './pass.ts';
import type { RuleTerms } from './rules.ts';
import type { Arrival } from './survey.ts';

type Order = Pick<RuleTerms, 'options' | 'market'> & { files: string[] };

/** The commands that a person would run. They are of a higher layer, so the sweep is handed them. */
export type Importers = Record<
  'prices' | 'ledger',
  (context: WriteContext, order: Order) => Promise<{ warnings: string[] }>
>;

async function rowsIn({ file, watch: { rule } }: Opened): Promise<number> {
  if (rule.kind === 'ledger')
    return (await (await import('../../ledger/read.ts')).readStatements([file], rule.options)).stated.day.length;
  const { prepareFile } = await import('../../prices/import.ts');
  return (await prepareFile(file, { ...rule, timezone: EASTERN, component: 'total' })).summary.rows;
}

type LedgerOutcome = Record<'posted' | 'held' | 'conflict' | 'invalid', number> & { net: string };

function whatWasImported({ kind }: RuleTerms, result: unknown): string {
  if (kind === 'prices') return 'Its prices are stored.';
  const { posted, held, conflict, invalid, net } = (result as { result: LedgerOutcome }).result;
  const amiss = [
    ...(conflict > 0 ? [`, ${showNumber(conflict)} in conflict`] : []),
    ...(invalid > 0 ? [`, ${showNumber(invalid)} invalid`] : []),
  ];
  return `${showNumber(posted)} posted for ${showMoney(net)}, ${showNumber(held)} held${amiss.join('')}.`;
}

/** Imports one file of prices or of the ledger, and records it in the import's own transaction. */
export async function importArrival(pass: Pass, arrival: Arrival, importers: Importers): Promise<void> {
  const one = await open(pass, arrival);
  if (!one || (await refusedAsStale(pass, one, rowsIn))) return;
  const { rule } = one.watch;
  let confirm: (() => void) | undefined;
  const context = pass.contextFor([rule], [one.file], (change, work) => {
    const before = auditHead(change.db).id;
    const result = work(change);
    if (auditHead(change.db).id > before) confirm = pass.take(change, [one], whatWasImported(rule, result));
    return result;
  });
  const order = { files: ['0'], options: rule.options, ...(rule.market && { market: rule.market }) };
  const done = await importers[rule.kind === 'ledger' ? 'ledger' : 'prices'](context, order).catch(refusalOfFiles);
  if (confirm) confirm();
  else if (done instanceof Error) pass.refuse(one, done);
  else pass.takeAlone([one], 'The workspace has all that is in it.');
  if (!(done instanceof Error)) pass.harvest.warnings.push(...done.warnings);
}
