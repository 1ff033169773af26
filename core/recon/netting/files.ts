import { hash } from 'node:crypto';
import type { FileAccess } from '../../base/files/file-access.ts';
import { numbersFromTexts } from '../../base/tables/numbers.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { csvPieces } from '../../present/output/csv.ts';
import { isNetted } from './deals.ts';
import { netsOf, type Net, type NettingGround } from './nets.ts';
import { nettingStatement } from './statement.ts';

const COLUMNS = ['counterparty', 'month', 'purchases', 'sales', 'net', 'invoiced', 'difference', 'due'] as const;
const TEXTS: readonly string[] = ['counterparty', 'month', 'due'];

/** Safe on any system. A name that had to be changed gets a mark of its own, so that no two parties share a file. */
export function statementName({ counterparty, month }: Pick<Net, 'counterparty' | 'month'>): string {
  const safe = counterparty.replace(/[^A-Z0-9]+/g, '-').slice(0, 60);
  const mark = safe.replaceAll('-', ' ') === counterparty ? '' : `_${hash('sha256', counterparty).slice(0, 8)}`;
  return `netting-${month.slice(0, 7)}-${safe}${mark}.html`;
}

/** Writes `net.csv`, and a statement for each counterparty and month. */
export async function writeNetting(
  files: FileAccess,
  folder: string,
  { plan, ...run }: Omit<NettingGround, 'plan'> & { plan: Plan },
): Promise<void> {
  if (!isNetted(plan)) return;
  const nets = netsOf({ plan, ...run });
  const columns = COLUMNS.map((title) => {
    const texts = textColumn(nets.map((net) => net[title] ?? ''));
    return TEXTS.includes(title) ? { title, data: texts } : { title, data: numbersFromTexts(texts), fixed: true };
  });
  await files.writeInto(folder, 'net.csv', csvPieces({ columns, lines: nets.length }));
  const { from } = plan.calculation.netting;
  for (const net of nets) await files.writeInto(folder, statementName(net), nettingStatement(net, from));
}
