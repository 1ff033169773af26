import * as z from 'zod';
import { breakGridOf } from '../../recon/review/grid/grid.ts';
import { itemsOf, rowIdsOf, type Item } from '../../recon/review/grid/items.ts';
import { allWorklists } from '../../recon/queue/worklist.ts';
import { linesGrid } from '../../ledger/grids.ts';
import { loadBook } from '../../ledger/load.ts';
import { searchRuns } from '../../recon/search/hits.ts';
import { gathered } from '../../base/tables/arrays.ts';
import { query } from '../../store/command.ts';
import { words } from '../../base/inputs.ts';

const MOST_BREAKS = 50;

export const commands = {
  /** Looks for a trade id, a counterparty, a node or any other words in every run, every break and the ledger. */
  all: query({
    long: true,
    input: z.strictObject({ text: words(500) }),
    async run({ workspace: { db }, progress }, { text: search }) {
      const inRuns = await searchRuns(db, search, progress);
      const breaks: (Item & { rowIds: string[] })[] = [];
      let breakCount = 0;
      for (const list of await allWorklists(db, true)) {
        const { grid, order } = breakGridOf(list);
        const lines = grid.fitting({ filters: [], search });
        breakCount += lines.length;
        const chosen = gathered(order, lines.subarray(0, MOST_BREAKS));
        breaks.push(
          ...itemsOf(list, chosen).map((item, at) => ({ ...item, rowIds: rowIdsOf({ list, one: chosen[at] }) })),
        );
      }
      const ledgerLines = linesGrid(await loadBook(db)).fitting({ filters: [], search }).length;
      return { ...inRuns, breaks, breakCount, ledgerLines };
    },
  }),
};
