import * as z from 'zod';
import { path } from '../../base/inputs.ts';
import { requireShown, stamp } from '../../base/shown.ts';
import { EASTERN, todayIn } from '../../base/values/zone.ts';
import { monthAfter } from '../../desk/accruals/figures.ts';
import {
  ACCRUAL_JOURNAL,
  accrualJournals,
  journalName,
  journalNumbered,
  requireOpen,
  type AccrualJournal,
} from '../../desk/accruals/journal.ts';
import { packPage, packWriter } from '../../desk/month-end/pack.ts';
import { accrualStanding, monthEndOf } from '../../desk/month-end/standing.ts';
import { closedThrough, readHistory } from '../../ledger/history.ts';
import { period } from '../../ledger/inputs.ts';
import { entriesSheet } from '../../ledger/journal.ts';
import { loadBook } from '../../ledger/load.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { contentFor } from '../../present/output/by-extension.ts';
import { auditHead } from '../../store/audit.ts';
import { mutation, query, type Context } from '../../store/command.ts';
import { transact } from '../../store/transact.ts';

const ofMonth = z.strictObject({ month: period });

async function writeJournal({ files }: Context, out: string, { number, rows }: AccrualJournal): Promise<void> {
  const names = textColumn(rows.map(() => journalName(number)));
  await files.write(
    out,
    await contentFor(
      out,
      entriesSheet(rows, names, ({ description }) => description),
    ),
  );
}

const standingOf = ({ workspace, now }: Context, month: string) =>
  monthEndOf(workspace.db, month, todayIn(EASTERN, now()));

/** The months to offer, newest first, and the one to start on: the first that is open, but last month at the latest. */
function monthsAround({ workspace, now }: Context): { months: string[]; usual: string } {
  const [current, closed] = [todayIn(EASTERN, now()).slice(0, 7), closedThrough(readHistory(workspace.db))];
  const months = Array.from({ length: 36 }, (_, back) => monthAfter(current, -back));
  return { months, usual: closed !== null && closed < months[1] ? monthAfter(closed) : months[1] };
}

export const commands = {
  accruals: query({
    input: ofMonth,
    run: async ({ workspace: { db } }, { month }) => (await accrualStanding(db, await loadBook(db), month)).shown,
  }),

  /** With nothing new it writes an empty journal and uses no number, so that a stale file is never uploaded again. */
  journal: mutation({
    role: 'approver',
    input: ofMonth.extend({ out: path, stamp }),
    run: (context, { month, out, stamp: seen }) =>
      transact<Omit<AccrualJournal, 'number'> & { number: number | null; warnings: string[] }>(context, async (db) => {
        const head = auditHead(db).hash;
        const book = await loadBook(db);
        requireOpen(book.history, month);
        const { shown, journal } = await accrualStanding(db, book, month);
        requireShown(seen, shown);
        await writeJournal(context, out, journal);
        const result = { ...journal, warnings: shown.warnings };
        if (journal.rows.length === 0) return { result: { ...result, number: null } };
        return {
          holds: (latest) => auditHead(latest).hash === head,
          write({ log }) {
            log(ACCRUAL_JOURNAL, journal);
            return result;
          },
        };
      }),
  }),

  journalAgain: query({
    input: ofMonth.extend({ out: path, number: z.int({ error: "must be a journal's number, such as A1" }) }),
    async run(context, { month, out, number }) {
      const journal = journalNumbered(accrualJournals(context.workspace.db), number, month);
      await writeJournal(context, out, journal);
      return journal;
    },
  }),

  checklist: query({
    input: ofMonth.partial(),
    async run(context, { month }) {
      const { months, usual } = monthsAround(context);
      return { ...(await standingOf(context, month ?? usual)), months };
    },
  }),

  report: query({
    input: ofMonth.extend({ out: path }),
    async run(context, { month, out }) {
      const contentOf = packWriter(out);
      const standing = await standingOf(context, month);
      await context.files.write(out, contentOf(standing));
      return { month, out, head: standing.head, warnings: standing.accruals.warnings };
    },
  }),

  /** The pack, for the window to print. */
  page: query({ input: ofMonth, run: async (context, { month }) => packPage(await standingOf(context, month)) }),
};
