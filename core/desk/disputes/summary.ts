import { h, type Child } from 'hastscript';
import { counted } from '../../base/problem.ts';
import { showDate, showMoney, showNumber } from '../../base/values/display.ts';
import { placesOf } from '../../base/values/units.ts';
import { factList, printedPage } from '../../present/output/page.ts';
import type { Dossier, Exhibit } from './dossier.ts';
import type { Enclosures, Excerpt } from './excerpts.ts';
import type { Terms } from './register.ts';

function figuresTable({ columns, rows }: Pick<Dossier, 'columns' | 'rows'>, amount?: string): Child {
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
    hasAmounts && amount !== undefined
      ? h('tfoot', h('tr', h('td', { colSpan: columns.length - 1 }, 'Total'), h('td.number', showNumber(amount, 2))))
      : null,
  ]);
}

const exhibitSection = (exhibit: Exhibit): Child => [
  h('h2', exhibit.title),
  h('p', exhibit.note),
  h('div.exhibit', figuresTable(exhibit)),
];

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

/** The page that the other party reads first. */
export function summaryPage(terms: Terms, dossier: Dossier, { excerpts, findings, exhibits }: Enclosures): string {
  const title = `Dispute ${terms.reference}${terms.revision > 1 ? `, revision ${terms.revision}` : ''}`;
  const facts = [
    ['To', dossier.party],
    ['Raised', showDate(terms.raised)],
    ['Reply due', showDate(terms.due)],
    ['Amount claimed', `${showMoney(dossier.amount)}, on ${counted(dossier.items.length, 'item')}`],
  ];
  return printedPage(title, [
    factList(facts),
    findings.length > 0 ? [h('h2', 'What we found'), ...findings.map((finding) => h('p.finding', finding))] : [],
    h('h2', 'Figures'),
    h('p', dossier.basis),
    figuresTable(dossier, dossier.amount),
    ...exhibits.map(exhibitSection),
    h('h2', 'Source rows'),
    h('p', 'As each file has them, in the columns that were read. The hash is that of the whole file.'),
    ...excerpts.map(excerptSection),
  ]);
}
