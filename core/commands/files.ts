import * as z from 'zod';
import { query } from './command.ts';
import { path, readOptions } from './inputs.ts';

const howToRead = readOptions.extend({ records: z.string().optional(), profile: z.string().optional() });

export const commands = {
  convert: query({
    input: z.strictObject({ file: path, out: path, options: howToRead.default({}), allSheets: z.boolean().optional() }),
    long: true,
    async run({ files, progress }, { file, out, options, allSheets }) {
      const { plainTable } = await import('../formats/plain-table.ts');
      const { contentFor } = await import('../output/by-extension.ts');
      progress('Reading', 0);
      const { sheet, ...summary } = await plainTable(await files.read(file), { ...options, allSheets });
      progress('Writing', 0.7);
      await files.write(out, await contentFor(out, sheet));
      return { ...summary, columns: sheet.columns.map(({ title }) => title) };
    },
  }),
};
