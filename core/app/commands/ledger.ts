import * as z from 'zod';
import { allInOrder } from '../../read/fields/load.ts';
import type { SourceFile } from '../../base/files/source-file.ts';
import { attentionOf } from '../../ledger/attention.ts';
import type { Book } from '../../ledger/book.ts';
import { closeOf, looseEndsOf } from '../../ledger/close.ts';
import { exportSheet } from '../../ledger/export.ts';
import { linesGrid, REVIEW_LISTS } from '../../ledger/grids.ts';
import { entriesOf, readHistory, record } from '../../ledger/history.ts';
import { importInto, type Imported } from '../../ledger/import.ts';
import { lineId, period } from '../../ledger/inputs.ts';
import { dismissible, invalidLineAt, unresolvedRows } from '../../ledger/invalid.ts';
import { journalSheet, nextJournal, whyEmpty } from '../../ledger/journal.ts';
import { loadBook, openPack } from '../../ledger/load.ts';
import { periodsOf, proofOf } from '../../ledger/overview.ts';
import { readStatements } from '../../ledger/read.ts';
import { storyOf } from '../../ledger/story.ts';
import { transact } from '../../ledger/transact.ts';
import { contentFor } from '../../present/output/by-extension.ts';
import { lineCountOf } from '../../present/output/sheet.ts';
import { refuse } from '../../base/problem.ts';
import { LEDGER_PACK } from '../../ledger/pack.ts';
import { compressFiles } from '../../base/files/source-file.ts';
import { saveSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { pageInput, viewInput } from '../../present/views/view.ts';
import { mutation, query } from '../../store/command.ts';
import { nothing, path, readOptions, reason } from '../../base/inputs.ts';
import { requireShown, stamp, stamped } from '../../base/shown.ts';

const statements = z.strictObject({
  files: z.array(path).min(1, 'needs at least one file'),
  options: readOptions.default({}),
});

const importFigures = ({ summary, warnings }: Imported, sources: readonly SourceFile[]) =>
  stamped(
    { ...summary, warnings },
    sources.map(({ sha256, guide = '' }) => sha256 + guide),
  );

async function closeFigures(db: Db, book: Book, through: string, today: Date) {
  const detail = closeOf(book, through, today);
  const own = periodsOf(book).gl.find((one) => one.period === through)?.total ?? '0.00';
  const { warnings, ...accruals } = await (
    await import('../../desk/accruals/closing.ts')
  ).accruedAtClose(db, book, through);
  const figures = { ...detail, periodTotal: own, ...accruals, warnings: [...looseEndsOf(book, through), ...warnings] };
  return { detail, result: stamped(figures) };
}

export const commands = {
  previewImport: query({
    long: true,
    input: statements,
    async run({ workspace: { db }, files, progress, now }, input) {
      progress('Reading', 0);
      const sources = await allInOrder(input.files.map((file) => files.read(file)));
      const reading = await readStatements(sources, input.options);
      progress('Working out what would post', 0.5);
      return importFigures(await importInto(readHistory(db), (entry) => openPack(db, entry), reading, now()), sources);
    },
  }),

  import: mutation({
    role: 'analyst',
    long: true,
    input: statements.extend({ stamp }),
    async run(context, { files: paths, options, stamp: shown }) {
      const { workspace, progress } = context;
      progress('Reading', 0);
      const sources = await allInOrder(paths.map((file) => context.files.read(file, { compressesLater: true })));
      const reading = await readStatements(sources, options);
      const compressing = compressFiles(sources);
      return transact(context, async (history) => {
        progress('Posting', 0.5);
        const imported = await importInto(history, (entry) => openPack(workspace.db, entry), reading, context.now());
        const { packed, summary } = imported;
        const result = importFigures(imported, sources);
        requireShown(shown, result);
        if (summary.kept === 0 && !packed.billed) return { result };
        progress('Storing', 0.85);
        const [sealed] = await Promise.all([LEDGER_PACK.pack(packed), compressing]);
        const files = sources.map(({ name, sha256, guide }) => ({ name, sha256, guide }));
        const detail = { ...summary, files, options, origins: reading.origins, sha256: sealed.sha256 };
        return {
          result,
          write(change) {
            for (const source of sources) saveSource(change.db, source);
            record(change, 'ledger.import', detail, { pack: sealed });
          },
        };
      });
    },
  }),

  balance: query({ input: nothing, run: async ({ workspace }) => proofOf(await loadBook(workspace.db)) }),

  attention: query({ input: nothing, run: async ({ workspace }) => attentionOf(await loadBook(workspace.db)) }),

  periods: query({ input: nothing, run: async ({ workspace }) => periodsOf(await loadBook(workspace.db)) }),

  page: query({
    input: z.strictObject(pageInput),
    run: async ({ workspace }, { view, start, count }) =>
      linesGrid(await loadBook(workspace.db)).page(view, start, count),
  }),

  line: query({
    input: z.strictObject({ id: lineId }),
    run: async ({ workspace }, { id }) => storyOf(await loadBook(workspace.db), id),
  }),

  /** The invalid lines that still warn. */
  invalid: query({
    input: nothing,
    async run({ workspace }) {
      const book = await loadBook(workspace.db);
      return unresolvedRows(book).map((row) => invalidLineAt(book, row));
    },
  }),

  dismiss: mutation({
    role: 'analyst',
    input: z.strictObject({ ids: z.array(lineId).min(1), reason }),
    run: (context, input) =>
      transact(context, async (history) => {
        const result = { ids: dismissible(await loadBook(context.workspace.db, history), input.ids) };
        return { result, write: (change) => record(change, 'ledger.dismiss', result, { reason: input.reason }) };
      }),
  }),

  export: query({
    long: true,
    input: z.strictObject({ out: path, period: period.optional(), all: z.boolean().optional() }),
    async run({ workspace, files, progress }, input) {
      progress('Hashing the lines', 0);
      const sheet = exportSheet(await loadBook(workspace.db), input);
      progress('Writing', 0.6);
      await files.write(input.out, await contentFor(input.out, sheet));
      return { lines: lineCountOf(sheet) };
    },
  }),

  /** A grid of the window, as it is shown. */
  exportView: query({
    long: true,
    input: z.strictObject({
      out: path,
      list: z.enum(['lines', 'waiting', 'rejected']),
      view: viewInput,
      columns: z.array(z.string()),
    }),
    async run({ workspace, files }, { out, list, view, columns }) {
      const book = await loadBook(workspace.db);
      const grid = list === 'lines' ? linesGrid(book) : REVIEW_LISTS[list](book).grid;
      await files.write(out, await contentFor(out, grid.sheet(view, columns)));
    },
  }),

  journals: query({
    input: z.strictObject({ period: period.optional() }),
    async run({ workspace }, input) {
      const book = await loadBook(workspace.db);
      const written = entriesOf(book.history, 'ledger.journal').map(({ detail, actor, at }) => ({
        ...detail,
        by: actor,
        at,
      }));
      const next = stamped(nextJournal(book, input.period));
      return { written: written.toReversed(), next, whyEmpty: next.lines === 0 ? whyEmpty(book, input.period) : null };
    },
  }),

  /** With nothing new it writes an empty journal and uses no number, so that a stale file is never uploaded again. */
  journal: mutation({
    role: 'analyst',
    input: z.strictObject({ out: path, period: period.optional(), stamp }),
    run: (context, input) =>
      transact<Omit<ReturnType<typeof nextJournal>, 'number'> & { number: number | null }>(context, async (history) => {
        const journal = nextJournal(await loadBook(context.workspace.db, history), input.period);
        requireShown(input.stamp, stamped(journal));
        await context.files.write(input.out, await contentFor(input.out, journalSheet(journal)));
        if (journal.lines === 0) return { result: { ...journal, number: null } };
        return { result: journal, write: (change) => record(change, 'ledger.journal', journal) };
      }),
  }),

  journalAgain: query({
    input: z.strictObject({ out: path, number: z.int({ error: "must be a journal's number" }) }),
    async run({ workspace, files }, { out, number }) {
      const journals = entriesOf(readHistory(workspace.db), 'ledger.journal');
      const { detail } =
        journals[number - 1] ??
        refuse({
          code: 'ledger.journal',
          cause: `There is no journal ${number}.`,
          remedy: journals.length > 0 ? `The latest is journal ${journals.length}.` : 'None has been written yet.',
        });
      await files.write(out, await contentFor(out, journalSheet(detail)));
      return detail;
    },
  }),

  previewClose: query({
    input: z.strictObject({ period }),
    run: async ({ workspace: { db }, now }, input) =>
      (await closeFigures(db, await loadBook(db), input.period, now())).result,
  }),

  close: mutation({
    role: 'approver',
    input: z.strictObject({ period, reason, stamp }),
    run: (context, input) =>
      transact(context, async (history) => {
        const book = await loadBook(context.workspace.db, history);
        const { detail, result } = await closeFigures(context.workspace.db, book, input.period, context.now());
        requireShown(input.stamp, result);
        return { result, write: (change) => record(change, 'ledger.close', detail, { reason: input.reason }) };
      }),
  }),
};
