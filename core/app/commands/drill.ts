import * as z from 'zod';
import { date, nothing, path } from '../../base/inputs.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { contentFor } from '../../present/output/by-extension.ts';
import { pageInput, viewInput } from '../../present/views/view.ts';
import { planOfRecipe } from '../../recon/calculated/output.ts';
import { nodesBehind } from '../../recon/drill/figures.ts';
import { causeOfLine, placeOfLine, placeOfRow, type DrillPlace, type LineCause } from '../../recon/drill/lines.ts';
import { calculationGrid, openBasis, openCalculation, openMonth } from '../../recon/drill/opened.ts';
import { termsBehind } from '../../recon/drill/terms.ts';
import { openMatcher } from '../../recon/results/opened.ts';
import { openRun } from '../../recon/runs/store.ts';
import { staleCalculations } from '../../recon/stale-runs.ts';
import { query } from '../../store/command.ts';

const number = z.int().min(1);
const of = z.union([z.strictObject({ run: number, matcher: z.string() }), z.strictObject({ calculation: number })]);
const line = z.record(z.string(), z.string());
const ofHour = { of, line, day: date, hour: z.int().min(1).max(25), start: z.int().min(0), count: number.max(500) };

const oneDay = (day: string): { from: number; to: number } => ({ from: dayOfIso(day), to: dayOfIso(day) });

export const commands = {
  /** Where a row of a run's results or of a calculation is; null if nothing was calculated for it. */
  place: query({
    input: z.strictObject({ of, row: z.int().min(0) }),
    async run({ workspace: { db } }, { of: subject, row }): Promise<(DrillPlace & { cause?: LineCause }) | null> {
      if ('run' in subject) {
        const opened = openMatcher(await openRun(db, subject.run), subject.matcher);
        const place = placeOfLine(opened, row);
        return place ? { ...place, cause: causeOfLine(opened, row) } : null;
      }
      const { recipe, rows, summary } = await openCalculation(db, subject.calculation);
      return (row < rows.rowCount && placeOfRow(planOfRecipe(recipe).calculation, rows, row, summary.by)) || null;
    },
  }),

  month: query({
    input: z.strictObject({ of, line, month: date }),
    run: ({ workspace: { db } }, { of: subject, ...place }) => openMonth(db, subject, place),
  }),

  /** With no `start`, the page that holds the node `around`. */
  nodes: query({
    input: z.strictObject({ ...ofHour, start: ofHour.start.optional(), around: z.string().optional() }),
    async run({ workspace: { db } }, { of: subject, day, start: asked, around, count, ...filter }) {
      const nodes = nodesBehind(await openBasis(db, subject), { ...filter, days: oneDay(day) });
      const place = Math.max(
        0,
        nodes.findIndex(({ node }) => node === around),
      );
      const start = asked ?? place - (place % count);
      return { start, total: nodes.length, nodes: nodes.slice(start, start + count) };
    },
  }),

  terms: query({
    input: z.strictObject({ ...ofHour, node: z.string() }),
    run: async ({ workspace: { db } }, { of: subject, day, start, count, ...filter }) =>
      termsBehind(await openBasis(db, subject), { ...filter, days: oneDay(day) }, { start, count }),
  }),

  /** A page of a stored calculation's rows. */
  rows: query({
    input: z.strictObject({ calculation: number, ...pageInput }),
    run: async ({ workspace: { db } }, { calculation, view, start, count }) =>
      calculationGrid(await openCalculation(db, calculation)).page(view, start, count),
  }),

  exportRows: query({
    long: true,
    input: z.strictObject({ calculation: number, view: viewInput, columns: z.array(z.string()).min(1), out: path }),
    async run({ workspace: { db }, files }, { calculation, view, columns, out }) {
      const grid = calculationGrid(await openCalculation(db, calculation));
      await files.write(out, await contentFor(out, grid.sheet(view, columns)));
      return { rows: grid.lines(view).length };
    },
  }),

  staleCalculations: query({ input: nothing, run: ({ workspace }) => staleCalculations(workspace.db) }),
};
