import { namePattern } from '../../recon/review/edits.ts';
import { listRuns, openRun } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { entryCount, entryText } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';

export interface Silent {
  /** A source, a counterparty or a file's name with its numbers left open. */
  name: string;
  why: string;
}

function partiesIn(table: Table | undefined, field = ''): Set<string> | undefined {
  const column = table?.columns.get(field);
  if (column?.kind !== 'text') return undefined;
  const isUsed = new Uint8Array(entryCount(column));
  for (const code of column.codes) isUsed[code] = 1;
  return new Set(
    isUsed
      .keys()
      .filter((code) => code > 0 && isUsed[code] === 1)
      .map((code) => entryText(column, code)),
  );
}

/** Who has not sent a file for a run's date. */
export async function silentOn(db: Db, run: number): Promise<Silent[]> {
  const { summary, plan, result } = await openRun(db, run);
  const silent = plan.matchers.flatMap(({ source, counterparty }): Silent[] => {
    if (!result.tables.has(source.name)) return [{ name: source.name, why: 'No file' }];
    const [ours, theirs] = [plan.master, source].map(({ name }) => partiesIn(result.tables.get(name), counterparty));
    const missing = ours && theirs ? [...ours].filter((party) => !theirs.has(party)) : [];
    return missing.sort().map((name) => ({ name, why: `Has trades with us, but no row in ${source.name}` }));
  });
  if (silent.length > 0) return [...new Map(silent.map((one) => [one.name, one])).values()];
  const [before] = listRuns(db, summary.model)
    .filter(({ whatIf, date }) => !whatIf && date < summary.date)
    .sort((a, b) => b.date.localeCompare(a.date));
  const sent = (source: string, { files } = summary): string[] =>
    files.filter((file) => file.source === source).map(({ name }) => namePattern(name));
  return [...plan.sources.keys()]
    .filter((source) => before && sent(source).length < sent(source, before).length)
    .flatMap((source) => [...new Set(sent(source, before))].filter((name) => !sent(source).includes(name)))
    .map((name) => ({ name, why: `Came on ${before.date}` }));
}
