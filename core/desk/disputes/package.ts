import { hash } from 'node:crypto';
import { csvLine, csvPieces } from '../../present/output/csv.ts';
import type { Sheet } from '../../present/output/sheet.ts';
import { workbookOf } from '../../present/output/xlsx.ts';
import { zipPieces } from '../../present/output/zip.ts';
import { numbersFromTexts } from '../../base/tables/numbers.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { showMoney } from '../../base/values/display.ts';
import type { Dossier, DossierColumn } from './dossier.ts';
import type { Enclosures } from './excerpts.ts';
import type { Terms } from './register.ts';

const sheetOf = (columns: readonly DossierColumn[], rows: readonly string[][]): Sheet => ({
  lines: rows.length,
  columns: columns.map(({ title, type }, place) => {
    const texts = textColumn(rows.map((cells) => cells[place]));
    return { title, data: type === 'text' ? texts : numbersFromTexts(texts), fixed: type === 'money' };
  }),
});

const asTexts = (titles: readonly string[]): DossierColumn[] => titles.map((title) => ({ title, type: 'text' }));

const bytesOf = (pieces: Iterable<string | Uint8Array>): Buffer =>
  Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));

/** The zip: the summary, the figures twice, each file's cited rows, and a manifest of them all. */
export function packageOf(
  terms: Terms,
  dossier: Dossier,
  { excerpts, findings, exhibits }: Enclosures,
  summary: string,
): Iterable<Uint8Array> {
  const { party, amount, items } = dossier;
  const figures = sheetOf(
    dossier.columns,
    dossier.rows.map(({ cells }) => cells),
  );
  const cover = sheetOf(
    [
      ...asTexts(['Reference', 'To', 'Raised', 'Reply due']),
      { title: 'Amount claimed', type: 'money' },
      { title: 'Revision', type: 'decimal' },
    ],
    [[terms.reference, party, terms.raised, terms.due, amount, String(terms.revision)]],
  );
  const sources = excerpts.map((excerpt, place) => ({
    ...excerpt,
    label: `${excerpt.whose} ${place + 1}`,
    rowsIn: `source-rows/${excerpt.whose.toLowerCase()}-${place + 1}.csv`,
  }));
  const sheets = [
    { name: 'Figures', sheet: figures },
    { name: 'Claim', sheet: cover },
    {
      name: 'Basis',
      sheet: sheetOf(
        asTexts(['How the amounts are worked out']),
        dossier.basis.split(/(?<=\.) /).map((sentence) => [sentence]),
      ),
    },
    ...(findings.length > 0
      ? [
          {
            name: 'Findings',
            sheet: sheetOf(
              asTexts(['What we found']),
              findings.map((finding) => [finding]),
            ),
          },
        ]
      : []),
    ...exhibits.map(({ title, columns, rows }) => ({
      name: title,
      sheet: sheetOf(
        columns,
        rows.map(({ cells }) => cells),
      ),
    })),
    {
      name: 'Files',
      sheet: sheetOf(
        asTexts(['Sheet', 'File', 'SHA-256']),
        sources.map(({ label, name, sha256 }) => [label, name, sha256]),
      ),
    },
    ...sources.map(({ label, header, rows }) => ({ name: label, sheet: sheetOf(asTexts(header), rows) })),
  ];
  const revision = terms.revision > 1 ? `, revision ${terms.revision}` : '';
  const heading = `Dispute ${terms.reference}${revision}: ${showMoney(amount)}, reply due ${terms.due}, to ${party}`;
  const members = new Map([
    ['summary.html', Buffer.from(summary)],
    ['figures.xlsx', bytesOf(workbookOf(sheets.map((sheet) => ({ ...sheet, heading }))))],
    ['figures.csv', bytesOf(csvPieces(figures))],
    ...sources.map(({ rowsIn, header, rows }) => [rowsIn, bytesOf([header, ...rows].map(csvLine))] as const),
  ]);
  const manifest = {
    ...terms,
    to: party,
    amount,
    items: items.length,
    sources: sources.map(({ name, sha256, rowsIn }) => ({ name, sha256, rowsIn })),
    files: Array.from(members, ([name, bytes]) => ({ name, sha256: hash('sha256', bytes) })),
  };
  members.set('manifest.json', Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
  return zipPieces(Array.from(members, ([name, bytes]) => ({ name, pieces: [bytes] })));
}
