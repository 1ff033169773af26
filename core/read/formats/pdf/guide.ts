import * as z from 'zod';

const text = z.string().max(500);
const texts = z.array(text).max(1000).default([]);

/** What a person has said about how one party prints its table. */
export const pdfLayout = z.strictObject({
  party: text.default(''),
  /** Words on the first page by which the party's files are known. */
  mark: text.default(''),
  /** The shape of the table's heading. */
  heading: text.optional(),
  /** The boundaries between columns, in points from the left. */
  cuts: z.array(z.number().min(0).max(100_000)).max(200).optional(),
  /** Pairs of a column's printed heading and the name that it is read under. */
  names: z
    .array(z.tuple([text, text]))
    .max(200)
    .default([]),
  /** The printed heading of the column that adds up to the total. */
  sum: text.optional(),
  /** The printed headings of the columns whose signs are the other way round. */
  reversed: texts,
  /** The shapes of rows that are no lines, and of rows that are, whatever they look like. */
  skipped: texts,
  kept: texts,
  /** Columns that every line gets: what is printed after a label, or else a fixed text. */
  values: z
    .array(z.strictObject({ column: text.min(1), label: text.optional(), text: text.optional() }))
    .max(20)
    .default([]),
});

export type PdfLayout = z.output<typeof pdfLayout>;

/** All that one file is read with. A run keeps it, as `SourceFile.guide`, so that later corrections cannot change the run. */
export interface PdfGuide {
  layout: PdfLayout;
  /** A person has held the lines of this digest against the page. */
  confirmed?: { digest: string; by: string; reason: string };
}

export const guideOf = (stored: string | undefined): PdfGuide =>
  stored === undefined ? { layout: pdfLayout.parse({}) } : (JSON.parse(stored) as PdfGuide);
