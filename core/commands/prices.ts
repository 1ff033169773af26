import * as z from 'zod';
import { allInOrder, invalidRowsWarning, loadTable } from '../fields/load.ts';
import { contentFor } from '../output/by-extension.ts';
import { cleanse } from '../prices/cleanse.ts';
import { reportSheet } from '../prices/findings.ts';
import { WIDE, wideRows } from '../prices/wide.ts';
import { EASTERN, isTimeZone, Zone } from '../values/zone.ts';
import { query } from './command.ts';
import { path, readOptions } from './inputs.ts';

const reading = {
  files: z.array(path).min(1, 'needs at least one file'),
  options: readOptions.default({}),
  timezone: z.string().refine(isTimeZone, 'must be a time zone such as America/Chicago').default(EASTERN),
  hours: z.enum(['ordinal', 'clock']).optional(),
  report: path.optional(),
  /** How many of the report's first lines to answer with. */
  shown: z.int().min(0).max(5000).default(0),
};

export const commands = {
  cleanse: query({
    long: true,
    input: z
      .strictObject({ ...reading, out: path, ties: z.enum(['conflict', 'last']).default('conflict') })
      .refine(({ out, report }) => out !== report, { path: ['report'], error: 'must not be the output file' }),
    async run({ files, progress }, input) {
      progress('Reading', 0);
      const sources = await allInOrder(input.files.map((file) => files.read(file)));
      const inputs = sources.map((file) => ({ file, options: input.options }));
      const { table, warnings } = await loadTable(inputs, { layouts: [WIDE], timezone: input.timezone });
      progress('Merging', 0.5);
      const zone = new Zone(input.timezone);
      const rows = wideRows(table, zone, input.hours);
      const { sheet, counts, findings } = cleanse(rows, zone, input.ties);
      progress('Writing', 0.7);
      await files.write(input.out, await contentFor(input.out, sheet));
      if (input.report) await files.write(input.report, await contentFor(input.report, reportSheet(findings())));
      return {
        ...counts,
        warnings: [...warnings, ...invalidRowsWarning(rows.table), ...rows.warnings],
        findings: findings().take(input.shown).toArray(),
      };
    },
  }),
};
