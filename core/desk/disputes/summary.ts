import { toHtml } from 'hast-util-to-html';
import { h, type Child } from 'hastscript';
import { counted } from '../../base/problem.ts';
import { showDate, showMoney, showNumber } from '../../base/values/display.ts';
import { placesOf } from '../../base/values/units.ts';
import type { Dossier } from './dossier.ts';
import type { Excerpt } from './excerpts.ts';
import type { Terms } from './register.ts';

const STYLE = `
  @page { size: letter landscape; margin: 12mm }
  body { font: 13px/1.45 system-ui, sans-serif; color: #1b2230; background: #fff; margin: 32px }
  h1 { font-size: 22px; margin: 0 0 12px }
  h2 { font-size: 15px; margin: 28px 0 6px; break-after: avoid }
  h3 { font-size: 13px; margin: 16px 0 0; break-after: avoid }
  p { margin: 2px 0 8px; color: #515b6e; break-after: avoid }
  dl { display: grid; grid-template-columns: max-content auto; gap: 2px 20px; margin: 0 }
  dt { color: #515b6e } dd { margin: 0; font-weight: 600 }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
  th, td { padding: 4px 8px; text-align: left; border-bottom: 1px solid #d8dce4 }
  th { vertical-align: bottom; border-bottom-color: #1b2230 }
  td { white-space: nowrap } tr { break-inside: avoid } .totals { font-weight: 700; background: #f2f4f8 }
  tfoot { display: table-row-group } tfoot td { font-weight: 700; border: 0 }
  .number { text-align: right } .number + :not(.number) { padding-left: 14px } .differs { font-weight: 700; background: #fdeed0 }
  @media print { body { margin: 0; font-size: 9px } th, td { padding: 3px 4px } td { white-space: normal } }`;

function figuresTable({ columns, rows, amount }: Dossier): Child {
  const kindOf = (place: number): string[] => (columns[place].type === 'text' ? [] : ['number']);
  const places = columns.map(({ type }, place) =>
    type === 'money'
      ? 2
      : rows.reduce((most, { cells, isTotal }) => Math.max(most, isTotal ? 0 : placesOf(cells[place])), 0),
  );
  const shown = (text: string, place: number): string =>
    columns[place].type === 'text' ? text : showNumber(text, places[place]);
  const hasAmounts = columns.at(-1)?.title === 'Amount';
  return h('table', [
    h(
      'thead',
      h(
        'tr',
        columns.map(({ title }, place) => h('th', { class: kindOf(place) }, title)),
      ),
    ),
    h(
      'tbody',
      rows.map(({ cells, marked, isTotal }) =>
        h(
          isTotal ? 'tr.totals' : 'tr',
          cells.map((text, place) =>
            h('td', { class: [...kindOf(place), ...(marked[place] ? ['differs'] : [])] }, shown(text, place)),
          ),
        ),
      ),
    ),
    hasAmounts
      ? h('tfoot', h('tr', h('td', { colSpan: columns.length - 1 }, 'Total'), h('td.number', showNumber(amount, 2))))
      : null,
  ]);
}

const excerptSection = ({ whose, name, sha256, header, rows }: Excerpt): Child => [
  h('h3', `${whose}: ${name}`),
  h('p', `SHA-256 ${sha256}`),
  h(
    'table',
    h(
      'thead',
      h(
        'tr',
        header.map((title) => h('th', title)),
      ),
    ),
    h(
      'tbody',
      rows.map((cells) =>
        h(
          'tr',
          cells.map((text) => h('td', text)),
        ),
      ),
    ),
  ),
];

/** The page that the other party reads first. It is built as a tree, so no text can become markup. */
export function summaryPage(terms: Terms, dossier: Dossier, excerpts: readonly Excerpt[]): string {
  const title = `Dispute ${terms.reference}${terms.revision > 1 ? `, revision ${terms.revision}` : ''}`;
  const facts = [
    ['To', dossier.party],
    ['Raised', showDate(terms.raised)],
    ['Reply due', showDate(terms.due)],
    ['Amount claimed', `${showMoney(dossier.amount)}, on ${counted(dossier.items.length, 'item')}`],
  ];
  const head = h('head', [
    h('meta', { charset: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: "default-src 'none'; style-src 'unsafe-inline'" }),
    h('title', title),
    h('style', STYLE),
  ]);
  const body = h(
    'body',
    [
      h('h1', title),
      h(
        'dl',
        facts.flatMap(([name, value]) => [h('dt', name), h('dd', value)]),
      ),
      h('h2', 'Figures'),
      h('p', dossier.basis),
      figuresTable(dossier),
      h('h2', 'Source rows'),
      h('p', 'As each file has them. The hash is that of the whole file.'),
      excerpts.map(excerptSection),
    ].flat(3),
  );
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, head, body))}\n`;
}
