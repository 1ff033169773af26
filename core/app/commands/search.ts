import * as z from 'zod';
import { breakGridOf } from '../../recon/review/grid/grid.ts';
import { itemsOf, type Item } from '../../recon/review/grid/items.ts';
import { allWorklists } from '../../recon/queue/worklist.ts';
import { linesGrid } from '../../ledger/grids.ts';
import { loadBook } from '../../ledger/load.ts';
import { matchersOf } from '../../recon/results/opened.ts';
import { gridOf } from '../../recon/results/page.ts';
import type { RunSummary } from '../../recon/runs/run.ts';
import { listRuns, loadLines } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { gathered } from '../../base/tables/arrays.ts';
import { query } from '../../store/command.ts';
import { words } from '../../base/inputs.ts';

const MOST_BREAKS = 50;

export interface RunHit extends Pick<RunSummary, 'run' | 'model' | 'date' | 'whatIf'> {
  matcher: string;
  replaced: boolean;
  /** The lines that have every word, by status. */
  counts: Record<string, number>;
}

async function hitsIn(db: Db, summary: RunSummary, replaced: boolean, search: string): Promise<RunHit[]> {
  const { run, model, date, whatIf } = summary;
  return matchersOf(await loadLines(db, summary)).flatMap((opened) => {
    const { name: matcher, status, statuses } = opened.result;
    const lines = gridOf(opened).fitting({ filters: [], search });
    const counts = statuses.map(() => 0);
    for (const line of lines) counts[status[line]]++;
    const found = statuses.map((name, code) => [name, counts[code]] as const).filter(([, count]) => count > 0);
    return found.length > 0 ? [{ run, model, date, whatIf, matcher, replaced, counts: Object.fromEntries(found) }] : [];
  });
}

export const commands = {
  /** Looks for a trade id, a counterparty, a node or any other words in every run, every break and the ledger. */
  all: query({
    long: true,
    input: z.strictObject({ text: words(500) }),
    async run({ workspace: { db }, progress }, { text: search }) {
      const stored = listRuns(db);
      const replaced = new Set(stored.map(({ replaces }) => replaces));
      const runs: RunHit[] = [];
      for (const [place, summary] of stored.entries()) {
        progress(`Run ${summary.run}`, place / (stored.length + 1));
        runs.push(...(await hitsIn(db, summary, replaced.has(summary.run), search)));
      }
      const breaks: Item[] = [];
      let breakCount = 0;
      for (const list of await allWorklists(db, true)) {
        const { grid, order } = breakGridOf(list);
        const lines = grid.fitting({ filters: [], search });
        breakCount += lines.length;
        breaks.push(...itemsOf(list, gathered(order, lines.subarray(0, MOST_BREAKS))));
      }
      const ledgerLines = linesGrid(await loadBook(db)).fitting({ filters: [], search }).length;
      return { searched: stored.length, runs, breaks, breakCount, ledgerLines };
    },
  }),
};
