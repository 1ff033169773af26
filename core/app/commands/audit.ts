import * as z from 'zod';
import { LOG_COLUMNS, logGrid, summarised } from '../../desk/audit/log.ts';
import { contentFor } from '../../present/output/by-extension.ts';
import { lineCountOf } from '../../present/output/sheet.ts';
import { refuse } from '../../base/problem.ts';
import { auditHead, type AuditEntry } from '../../store/audit.ts';
import { pageInput, viewInput } from '../../present/views/view.ts';
import { query } from '../../store/command.ts';
import { path } from '../../base/inputs.ts';

export const commands = {
  verify: query({
    long: true,
    input: z.strictObject({
      run: z.int({ error: "must be a run's number" }).min(1).optional(),
      head: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[0-9a-f]{64}$/, 'must be the 64 characters that verify printed')
        .optional(),
    }),
    async run({ workspace, progress, now }, input) {
      const { verify } = await import('../../desk/audit/verify.ts');
      return { ...(await verify(workspace.stored('verify'), input, progress)), at: now().toISOString() };
    },
  }),

  page: query({
    input: z.strictObject(pageInput),
    async run({ workspace: { db } }, { view, start, count }) {
      const distinct = (column: 'actor' | 'action'): string[] =>
        db.prepare<[], string>(`SELECT DISTINCT ${column} FROM audit ORDER BY 1`).pluck().all();
      const head = auditHead(db);
      const choices = start === 0 ? { who: distinct('actor'), action: distinct('action') } : undefined;
      return { ...(await logGrid(db)).page(view, start, count), choices, head };
    },
  }),

  entry: query({
    input: z.strictObject({ id: z.int({ error: "must be an entry's number" }) }),
    async run({ workspace }, { id }) {
      const entry =
        workspace.db.prepare<[number], AuditEntry>('SELECT * FROM audit WHERE id = ?').get(id) ??
        refuse({ code: 'audit.entry', cause: `The log has no entry ${id}.`, remedy: 'Check the number.' });
      return (await summarised(workspace.db, [entry]))[0];
    },
  }),

  /** Entries as they were hashed, oldest first, so that the chain can be checked without Tieout. */
  entries: query({
    input: z.strictObject({ view: viewInput, last: z.int({ error: 'must be a number of entries' }).min(1).optional() }),
    async run({ workspace: { db } }, { view, last }) {
      const grid = await logGrid(db);
      const ids = Array.from(grid.fitting(view).subarray(0, last), (line) => grid.cell(grid.column('entry'), line));
      const entries = db
        .prepare<[string], AuditEntry>('SELECT * FROM audit WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id')
        .all(`[${ids}]`);
      return summarised(db, entries);
    },
  }),

  export: query({
    input: z.strictObject({ out: path, view: viewInput, columns: z.array(z.string()).optional() }),
    async run({ workspace, files }, { out, view, columns }) {
      const sheet = (await logGrid(workspace.db)).sheet(view, columns ?? LOG_COLUMNS);
      await files.write(out, await contentFor(out, sheet));
      return { entries: lineCountOf(sheet) };
    },
  }),
};
