import * as z from 'zod';
import { compressFiles } from '../../base/files/source-file.ts';
import { allInOrder, invalidRowsWarning } from '../../read/fields/load.ts';
import { contentFor } from '../../present/output/by-extension.ts';
import { cleanse } from '../../prices/cleanse.ts';
import { reportSheet, FindingCounter } from '../../prices/findings.ts';
import type { ReadFile } from '../../prices/import.ts';
import { component, market, minutes, nodeName, series, seriesTitle } from '../../prices/series.ts';
import {
  findNodes,
  importOf,
  importTime,
  listImports,
  saveImport,
  seriesOfNode,
  withdrawImport,
} from '../../prices/store.ts';
import { loadWide, MOST_HOURS, wideRows } from '../../prices/wide.ts';
import { counted } from '../../base/problem.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { EASTERN, isTimeZone, Zone } from '../../base/values/zone.ts';
import { mutation, query } from '../../store/command.ts';
import type { Db } from '../../store/workspace.ts';
import { date, decimal, nothing, path, readOptions, reason } from '../../base/inputs.ts';

const MOST_DAYS_MAPPED = 366;

const hourOfDay = { day: date, hour: z.int().min(1).max(MOST_HOURS) };

const days = z
  .strictObject({ from: date, to: date })
  .refine(({ from, to }) => from <= to, { path: ['to'], error: 'must not be before the first day' })
  .refine(({ from, to }) => dayOfIso(to) - dayOfIso(from) < MOST_DAYS_MAPPED, {
    path: ['to'],
    error: `must be within ${MOST_DAYS_MAPPED} days of the first day`,
  });

const mapped = z.strictObject({ series, minus: series.optional(), days: days.optional(), around: date.optional() });

const reading = {
  files: z.array(path).min(1, 'needs at least one file'),
  options: readOptions.default({}),
  timezone: z.string().refine(isTimeZone, 'must be a time zone such as America/Chicago').default(EASTERN),
  hours: z.enum(['ordinal', 'clock']).optional(),
  report: path.optional(),
  /** How many findings of each kind to answer with. */
  shown: z.int().min(0).max(5000).default(0),
};

const importing = z.strictObject({
  ...reading,
  market: market.optional(),
  component: component.default('total'),
  nodeIds: z.boolean().optional(),
});

const staleWarnings = async (db: Db): Promise<string[]> =>
  (await import('../../recon/stale-runs.ts')).stalenessWarnings(db);

export const commands = {
  cleanse: query({
    long: true,
    input: z
      .strictObject({ ...reading, out: path.optional(), ties: z.enum(['conflict', 'last']).default('conflict') })
      .refine(({ out, report }) => !out || out !== report, { path: ['report'], error: 'must not be the output file' }),
    async run({ files, progress }, input) {
      progress('Reading', 0);
      const sources = await allInOrder(input.files.map((file) => files.read(file)));
      const inputs = sources.map((file) => ({ file, options: input.options }));
      const { table, warnings } = await loadWide(inputs, input.timezone);
      progress('Merging', 0.5);
      const zone = new Zone(input.timezone);
      const rows = wideRows(table, zone, input.hours);
      const { sheet, counts, findings } = cleanse(rows, zone, input.ties);
      progress('Writing', 0.7);
      if (input.out) await files.write(input.out, await contentFor(input.out, sheet));
      if (input.report) await files.write(input.report, await contentFor(input.report, reportSheet(findings())));
      return {
        ...counts,
        warnings: [...warnings, ...invalidRowsWarning(rows.table), ...rows.warnings],
        findings: findings(input.shown).toArray(),
      };
    },
  }),

  /** What to hear before importing: which of the files would give no price, and why. */
  previewImport: query({
    long: true,
    input: importing,
    async run({ files }, input) {
      const { whyNoPrices } = await import('../../prices/import.ts');
      const warnings: string[] = [];
      for (const name of input.files) warnings.push(...(await whyNoPrices(await files.read(name), input)));
      return { warnings };
    },
  }),

  import: mutation({
    role: 'analyst',
    long: true,
    input: importing,
    async run({ files, workspace, progress, change, now }, input) {
      const { prepareFile, reviewImport } = await import('../../prices/import.ts');
      const fresh: ReadFile[] = [];
      const unchanged: string[] = [];
      const compressing: Promise<void>[] = [];
      for (const [index, name] of input.files.entries()) {
        progress('Reading', (0.6 * index) / input.files.length);
        const file = await files.read(name, { compressesLater: true });
        const isKnown = importOf(workspace.db, file.sha256) || fresh.some((other) => other.file.sha256 === file.sha256);
        if (isKnown) unchanged.push(file.name);
        else fresh.push(await prepareFile(file, input, () => compressing.push(compressFiles([file]))));
      }

      progress('Comparing with the store', 0.6);
      const tally = new FindingCounter(input.shown);
      const review = reviewImport(workspace.db, fresh, importTime(workspace.db, now().getTime()));
      if (input.report) {
        const sheet = reportSheet(review.map((finding) => tally.add(finding)));
        await files.write(input.report, await contentFor(input.report, sheet));
      } else for (const finding of review) tally.add(finding);

      progress('Storing', 0.8);
      await Promise.all(compressing);
      const save = (): (ReadFile['summary'] & { import: number })[] =>
        change((writing) => {
          const created = importTime(writing.db, Date.parse(writing.at));
          return fresh.map((read) => ({
            import: importOf(writing.db, read.file.sha256) ?? saveImport(writing, read, created),
            ...read.summary,
          }));
        });
      const { conflict: conflicts, gap: gaps, ...counts } = tally.counts;
      const disputed = `${counted(conflicts, 'hour has', 'hours have')} different prices of the same date and version, and so no price.`;
      const imported = fresh.length > 0 ? save() : [];
      const stale = fresh.length > 0 ? await staleWarnings(workspace.db) : [];
      return {
        imported,
        unchanged,
        rowsIn: fresh.reduce((rows, { summary }) => rows + summary.rows, 0),
        conflicts,
        gaps,
        ...counts,
        warnings: [...fresh.flatMap(({ warnings }) => warnings), ...(conflicts > 0 ? [disputed] : []), ...stale],
        findings: tally.first,
      };
    },
  }),

  imports: query({ input: nothing, run: ({ workspace }) => listImports(workspace.db) }),

  withdraw: mutation({
    role: 'analyst',
    input: z.strictObject({ import: z.int({ error: 'must be the number of an import' }), reason }),
    async run({ change, workspace }, input) {
      const withdrawn = change((writing) => withdrawImport(writing, input.import, input.reason));
      return { ...withdrawn, warnings: await staleWarnings(workspace.db) };
    },
  }),

  stale: query({
    input: nothing,
    run: async ({ workspace }) => (await import('../../recon/stale-runs.ts')).staleRuns(workspace.db),
  }),

  export: query({
    long: true,
    input: z
      .strictObject({
        out: path,
        component: component.default('total'),
        market: market.optional(),
        interval: minutes.optional(),
        iso: nodeName.optional(),
        nodes: z.array(nodeName).default([]),
        from: date.optional(),
        to: date.optional(),
      })
      .refine(({ from, to }) => !from || !to || from <= to, {
        path: ['to'],
        error: 'must not be before the first day',
      }),
    async run({ workspace, files, progress }, input) {
      const { exportPrices } = await import('../../prices/export.ts');
      progress('Reading', 0);
      const { sheet, counts, warnings } = exportPrices(workspace.db, input);
      progress('Writing', 0.8);
      await files.write(input.out, await contentFor(input.out, sheet));
      return { ...counts, warnings };
    },
  }),

  layouts: query({
    input: nothing,
    async run() {
      const { ISO_LAYOUTS } = await import('../../prices/profiles.ts');
      return ISO_LAYOUTS.map(({ iso, title, checkedAgainst }) => ({ iso, title, checkedAgainst }));
    },
  }),

  nodes: query({
    input: z.strictObject({ search: nodeName.default(''), count: z.int().min(1).max(1000).default(200) }),
    run: ({ workspace }, { search, count }) => findNodes(workspace.db, search, count),
  }),

  series: query({
    input: z.strictObject({ node: nodeName }),
    run: ({ workspace }, { node }) =>
      seriesOfNode(workspace.db, node).map(({ first, last, ...own }) => ({
        series: own,
        title: seriesTitle(own),
        first: isoDate(first),
        last: isoDate(last),
      })),
  }),

  map: query({
    input: mapped,
    async run({ workspace }, input) {
      const { heatMap } = await import('../../prices/heat-map.ts');
      return heatMap(workspace.db, input);
    },
  }),

  exportMap: query({
    input: z.strictObject({ map: mapped, out: path }),
    async run({ workspace, files }, { map, out }) {
      const { heatMap, mapSheet } = await import('../../prices/heat-map.ts');
      const shown = heatMap(workspace.db, map);
      await files.write(out, await contentFor(out, mapSheet(shown)));
      return { rows: shown.days.length };
    },
  }),

  hour: query({
    input: z.strictObject({ series, ...hourOfDay }),
    async run({ workspace }, input) {
      const { hourDetail } = await import('../../prices/published.ts');
      return hourDetail(workspace.db, input.series, dayOfIso(input.day), input.hour);
    },
  }),

  published: query({
    input: z.strictObject({
      node: nodeName,
      ...hourOfDay,
      sides: z.array(z.strictObject({ name: z.string(), price: decimal })).default([]),
    }),
    async run({ workspace }, { node, day, hour, sides }) {
      const { publishedPrices } = await import('../../prices/published.ts');
      return publishedPrices(workspace.db, node, dayOfIso(day), hour, sides);
    },
  }),
};
