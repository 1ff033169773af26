import { extname } from 'node:path';
import { h, type Child } from 'hastscript';
import type { Content } from '../../base/files/file-access.ts';
import { refuse } from '../../base/problem.ts';
import { numbersFromTexts } from '../../base/tables/numbers.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { showMonth, showNumber } from '../../base/values/display.ts';
import { inCents } from '../../ledger/lines.ts';
import { factList, printedPage } from '../../present/output/page.ts';
import type { Sheet } from '../../present/output/sheet.ts';
import { workbookOf } from '../../present/output/xlsx.ts';
import { packFacts, packSections, type PackSection } from './sections.ts';
import type { MonthEndStanding } from './standing.ts';

const titleOf = ({ month }: MonthEndStanding): string => `Month-end pack, ${showMonth(month)}`;

function sectionOfPage({ title, note, columns, rows, totals, empty }: PackSection): Child {
  const classOf = (place: number): string[] => (columns[place].kind === 'text' ? [] : ['number']);
  const shown = (text: string, place: number): string =>
    columns[place].kind === 'text' || text === '' ? text : showNumber(text, columns[place].kind === 'money' ? 2 : 0);
  const line = (cells: string[]): Child =>
    h(
      'tr',
      cells.map((text, place) => h('td', { class: classOf(place) }, shown(text, place))),
    );
  const header = h(
    'tr',
    columns.map((column, place) => h('th', { class: classOf(place) }, column.title)),
  );
  if (rows.length === 0) return [h('h2', title), h('p', empty)];
  return [
    h('h2', title),
    h('p', note),
    h('table', h('thead', header), h('tbody', ...rows.map(line)), totals && h('tfoot', line(totals))),
  ];
}

export const packPage = (standing: MonthEndStanding): string =>
  printedPage(titleOf(standing), [
    factList(packFacts(standing)),
    standing.accruals.warnings.length > 0 ? h('h2', 'To bear in mind') : null,
    ...standing.accruals.warnings.map((text) => h('p.finding', text)),
    ...packSections(standing).map(sectionOfPage),
  ]);

function sheetOf(columns: PackSection['columns'], rows: readonly string[][]): Sheet {
  return {
    columns: columns.map(({ title, kind }, place) => {
      const texts = textColumn(rows.map((cells) => cells[place] ?? ''));
      const data =
        kind === 'text' ? texts : kind === 'money' ? inCents(numbersFromTexts(texts)) : numbersFromTexts(texts);
      return { title, data, fixed: true };
    }),
    lines: rows.length,
  };
}

/** Cells do not wrap, so a long text goes on in the rows below. */
const wrapped = ([name, text]: string[]): string[][] =>
  (text.match(/\S.{0,79}(?=\s|$)|\S+/g) ?? ['']).map((part, place) => [place === 0 ? name : '', part]);

function packWorkbook(standing: MonthEndStanding): Content {
  const [title, sections] = [titleOf(standing), packSections(standing)];
  const summary = [
    ...packFacts(standing),
    ...standing.accruals.warnings.map((text) => ['To bear in mind', text]),
    ['', ''],
    ...sections.map((one) => [one.title, one.rows.length > 0 ? one.note : one.empty]),
  ];
  const columns = [title, 'Detail'].map((name) => ({ title: name, kind: 'text' as const }));
  return workbookOf([
    { name: 'Summary', heading: title, sheet: sheetOf(columns, summary.flatMap(wrapped)) },
    ...sections.map(({ title: name, columns: own, rows, totals }) => ({
      name,
      heading: `${title}: ${name}`,
      sheet: sheetOf(own, rows.length > 0 ? [...rows, ...(totals ? [totals] : [])] : [['None']]),
    })),
  ]);
}

/** The way to write the pack that a path's ending names. */
export function packWriter(path: string): (standing: MonthEndStanding) => Content {
  const ending = extname(path).toLowerCase();
  if (ending === '.xlsx') return packWorkbook;
  if (ending === '.html' || ending === '.htm') return packPage;
  refuse({
    code: 'output.format',
    file: path,
    cause: 'The pack is written as a workbook or a page.',
    remedy: 'End the name in .xlsx or .html. The Month-end screen also saves it as a PDF.',
  });
}
