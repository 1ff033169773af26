import { bytesOf, type SourceFile } from '../../../base/files/source-file.ts';
import { quoted, refuse, Refusal } from '../../../base/problem.ts';
import type { Change } from '../../../store/audit.ts';
import { readSettings, writeSetting } from '../../../store/settings.ts';
import type { Db } from '../../../store/workspace.ts';
import { headerKey } from '../../rows/header.ts';
import type { PdfGuide, PdfLayout } from './guide.ts';
import { findHeadings } from './headings.ts';
import { lineText, type PrintedPage } from './page.ts';
import { pagesOfPdf } from './pages.ts';

/** Both are settings, so each change to them is an entry in the log. */
const OF_PARTY = 'pdf.layout.';
const OF_FILE = 'pdf.file.';

const keptLayouts = (db: Db): PdfLayout[] => [...readSettings(db, OF_PARTY).values()] as PdfLayout[];

const hasMark = ([first]: readonly PrintedPage[], mark: string): boolean =>
  headerKey(mark) !== '' && headerKey(first.lines.map(lineText).join(' ')).includes(headerKey(mark));

/** A layout fits a file that has its mark and its heading. Of "Birch" and "Birch Gas" the longer wins; of others, neither. */
function layoutFor(pages: readonly PrintedPage[], layouts: readonly PdfLayout[]): PdfLayout | undefined {
  const shapes = findHeadings(pages.flatMap(({ lines }) => lines)).map(({ shape }) => shape);
  const fitting = layouts.filter(({ mark, heading = '' }) => hasMark(pages, mark) && shapes.includes(heading));
  const best = fitting.filter(({ mark }) => fitting.every((other) => headerKey(mark).includes(headerKey(other.mark))));
  return best.length === 1 ? best[0] : undefined;
}

/** What has been said of this very PDF, or else of its party's. */
export async function keptGuide(db: Db, file: SourceFile): Promise<PdfGuide | undefined> {
  const own = readSettings(db, OF_FILE + file.sha256).get('') as PdfGuide | undefined;
  const layouts = keptLayouts(db);
  if (own || layouts.length === 0) return own;
  // A file that cannot be opened is refused when its table is asked for.
  const pages = await pagesOfPdf(bytesOf(file), file.name).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  const layout = pages ? layoutFor(pages, layouts) : undefined;
  return layout && { layout };
}

export function keepGuide(change: Change, file: SourceFile, guide: PdfGuide): void {
  writeSetting(change, OF_FILE + file.sha256, { name: file.name, ...guide }, guide.confirmed?.reason);
}

/** A month that was typed is true of one file only, so the party's layout does not keep it. */
export function keepLayout(change: Change, pages: readonly PrintedPage[], layout: PdfLayout): void {
  if (layout.party.trim() === '')
    refuse({
      code: 'pdf.party',
      cause: 'The layout has no party.',
      remedy: 'Name the party whose files look like this.',
    });
  if (!hasMark(pages, layout.mark)) {
    refuse({
      code: 'pdf.mark',
      cause: `The first page does not print ${quoted(layout.mark)}, so the party's next file would not be known.`,
      remedy: "Give words that only this party's files print, such as its name.",
    });
  }
  const values = layout.values.filter(({ column, label }) => label !== undefined || column !== 'month');
  writeSetting(change, OF_PARTY + layout.party.trim(), { ...layout, values });
}

export function forgetLayout(change: Change, party: string): void {
  if (!readSettings(change.db, OF_PARTY).has(party))
    refuse({
      code: 'pdf.party',
      cause: `No layout is kept for ${quoted(party)}.`,
      remedy: 'There is nothing to forget.',
    });
  writeSetting(change, OF_PARTY + party, null);
}

export const keptParties = (db: Db): string[] => [...readSettings(db, OF_PARTY).keys()];
