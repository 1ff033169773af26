import * as z from 'zod';
import { bytesOf } from '../../base/files/source-file.ts';
import { path, reason } from '../../base/inputs.ts';
import { refuse } from '../../base/problem.ts';
import { requireShown, stamp, stamped } from '../../base/shown.ts';
import { guideOf, pdfLayout, type PdfLayout } from '../../read/formats/pdf/guide.ts';
import { forgetLayout, keepGuide, keepLayout, keptParties } from '../../read/formats/pdf/kept-guides.ts';
import { pagesOfPdf } from '../../read/formats/pdf/pages.ts';
import { placesOf, reviewOf } from '../../read/formats/pdf/review.ts';
import { wholeBytes } from '../../read/formats/text-blocks.ts';
import { storedPdf } from '../../read/open/stored-lines.ts';
import { mutation, query, type Context } from '../../store/command.ts';

const storedFile = z.object({
  name: z.string().optional(),
  sha256: z.string(),
  member: z.string().default(''),
  guide: z.string().optional(),
});

/** With no `draft`, the file is read as a run would read it. */
async function reviewed({ files }: Context, chosen: string, draft: PdfLayout | undefined) {
  const file = await files.read(chosen);
  const pages = await pagesOfPdf(bytesOf(file), file.name);
  const guide = guideOf(file.guide);
  const layout = draft ?? guide.layout;
  const review = reviewOf(pages, layout, file.name);
  const confirmed = guide.confirmed?.digest === review.digest ? guide.confirmed : undefined;
  return { file, pages, figures: stamped({ ...review, layout, confirmed, sha256: file.sha256 }) };
}

export const commands = {
  review: query({
    input: z.strictObject({ file: path, layout: pdfLayout.optional() }),
    run: async (context, { file, layout }) => ({
      ...(await reviewed(context, file, layout)).figures,
      parties: context.workspace.exists ? keptParties(context.workspace.db) : [],
    }),
  }),

  /** Keeps how one file is read. With a `reason`, the person confirms lines that the file does not prove. */
  settle: mutation({
    role: 'analyst',
    input: z.strictObject({ file: path, layout: pdfLayout, remember: z.boolean(), reason: reason.optional(), stamp }),
    async run(context, input) {
      const { file, pages, figures } = await reviewed(context, input.file, input.layout);
      requireShown(input.stamp, figures);
      const { doubts, digest, heading } = figures;
      const layout = { ...input.layout, heading };
      const confirmed =
        doubts.length > 0 && input.reason
          ? { digest, by: context.actor.name, reason: input.reason }
          : figures.confirmed;
      if (doubts.length > 0 && !confirmed)
        refuse({
          code: 'pdf.reason',
          file: file.name,
          cause: doubts[0].cause,
          remedy: 'Say why its lines are right all the same.',
        });
      context.change((change) => {
        if (input.remember) keepLayout(change, pages, layout);
        keepGuide(change, file, { layout, confirmed });
      });
      return { lines: figures.lineCount };
    },
  }),

  forget: mutation({
    role: 'analyst',
    input: z.strictObject({ party: z.string() }),
    run: ({ change }, { party }) => change((made) => forgetLayout(made, party)),
  }),

  places: query({
    input: z.strictObject({ origin: storedFile, lines: z.array(z.int()).max(10_000) }),
    async run({ workspace }, { origin, lines }) {
      const { bytes, file } = await storedPdf(workspace.db, origin);
      return placesOf(await pagesOfPdf(bytes(), file), guideOf(origin.guide).layout, file, lines);
    },
  }),

  /** The file itself, for the window to draw. */
  content: query({
    input: z.union([z.strictObject({ file: path }), z.strictObject({ origin: storedFile })]),
    async run({ workspace, files }, input) {
      const bytes =
        'file' in input ? bytesOf(await files.read(input.file)) : (await storedPdf(workspace.db, input.origin)).bytes();
      return { base64: (await wholeBytes(bytes, 'pdfBytes', 'The PDF')).toString('base64') };
    },
  }),
};
