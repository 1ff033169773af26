import * as z from 'zod';
import { query } from '../../store/command.ts';
import { nothing, path, readOptions } from '../../base/inputs.ts';

const howToRead = readOptions.extend({ records: z.string().optional(), profile: z.string().optional() });

/** An `Origin` may be passed whole. */
const citation = z.object({
  name: z.string().optional(),
  sha256: z.string(),
  member: z.string().default(''),
  format: z.string().optional(),
  headers: z.array(z.tuple([z.string(), z.string()])).optional(),
  encoding: z.string().optional(),
  records: z.string().optional(),
  guide: z.string().optional(),
});

export const commands = {
  preview: query({
    input: z.strictObject({ file: path, options: howToRead.default({}), rows: z.int().min(0).max(200).default(20) }),
    long: true,
    async run({ files }, { file, options, rows }) {
      const { preview } = await import('../../read/open/preview.ts');
      return preview(await files.read(file), options, rows);
    },
  }),

  profiles: query({
    input: nothing,
    run: async () => (await import('../../read/profiles/summaries.ts')).PROFILE_SUMMARIES,
  }),

  lines: query({
    input: z.strictObject({ origin: citation, lines: z.array(z.int().min(1)).max(10_000) }),
    async run({ workspace }, { origin, lines }) {
      const { sourceLines } = await import('../../read/open/stored-lines.ts');
      return sourceLines(workspace.db, origin, lines);
    },
  }),

  convert: query({
    input: z.strictObject({ file: path, out: path, options: howToRead.default({}), allSheets: z.boolean().optional() }),
    long: true,
    async run({ files, progress }, { file, out, options, allSheets }) {
      const { plainTable } = await import('../../present/output/plain-table.ts');
      const { contentFor } = await import('../../present/output/by-extension.ts');
      progress('Reading', 0);
      const { sheet, ...summary } = await plainTable(await files.read(file), { ...options, allSheets });
      progress('Writing', 0.7);
      await files.write(out, await contentFor(out, sheet));
      return { ...summary, columns: sheet.columns.map(({ title }) => title) };
    },
  }),
};
