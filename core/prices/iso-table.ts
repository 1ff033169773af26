import type { Field, ReadOptions } from '../read/fields/field.ts';
import { typeTable } from '../read/fields/type-table.ts';
import type { SourceFile } from '../base/files/source-file.ts';
import { rawText } from '../read/rows/packed-number.ts';
import type { RawTable } from '../read/rows/raw-table.ts';
import { counted, refuse } from '../base/problem.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { cellText, type Column, type TextColumn } from '../base/tables/column.ts';
import { entriesWhere, entryReader, mapEntries } from '../base/tables/entries.ts';
import { columnOf, originName, tableOfRows, type Table } from '../base/tables/table.ts';
import { readDate } from '../base/values/date-text.ts';
import { Zone } from '../base/values/zone.ts';
import type { IsoLayout, PriceColumn, ColumnUse } from './profiles.ts';

/** A table of an ISO's file, typed, with only its data rows. */
export interface IsoTable {
  layout: IsoLayout;
  name: string;
  table: Table;
  /** The columns that the file has. */
  roles: Map<ColumnUse, Column>;
  prices: PriceColumn[];
  clues: IsoLayout['clues'];
  /** Rows that are found to be invalid after typing, and why. */
  faults: Map<number, string>;
  warnings: string[];
}

const TITLE_DATE = 'the date above the header';
const TIME_ALONE = /^\s*\d\d?:\d\d/;

/** The raw table and its fields, with the day from the title lines put where the rows lack one. */
function withTitleDate(raw: RawTable, layout: IsoLayout, name: string): { raw: RawTable; fields: Field[] } {
  const { dateInTitle, fields, roles } = layout;
  if (!dateInTitle) return { raw, fields };
  const day = (): string =>
    raw.header.titles.map((title) => dateInTitle.exec(title)?.[1] ?? '').findLast((text) => readDate(text)) ??
    refuse({
      code: 'prices.noDate',
      file: name,
      line: raw.header.line,
      cause: `The lines above the header give no date, and ${layout.iso} puts the operating day nowhere else.`,
      remedy: 'Import the file as it was downloaded, with its title lines.',
    });
  const local = roles.get('local');
  if (!local) return { raw, fields: [...fields, { name: TITLE_DATE, type: 'date', constant: day() }] };
  const dated = (text: string): string => (TIME_ALONE.test(text) ? `${day()} ${text}` : text);
  const columns = raw.columns.map((cells, index) =>
    cells && fields[index] === local ? mapEntries(cells, dated) : cells,
  );
  return { raw: { ...raw, columns }, fields };
}

function trailerWarnings(raw: RawTable, tags: TextColumn, dataRows: number, name: string): string[] {
  const trailers = indexesWhere(tags.codes.length, (row) => cellText(tags, row) === 'T');
  if (trailers.length === 0) return [`${name}: There is no trailer line, so the download may have been cut short.`];
  let promised = 0;
  for (const row of trailers) {
    const counts = raw.columns.map((cells) => /^\s*(\d[\d,]*)/.exec(cells ? rawText(cells, row) : '')?.[1]);
    promised += Number(counts.find(Boolean)?.replaceAll(',', '') ?? 0);
  }
  if (promised === dataRows) return [];
  return [
    `${name}:${raw.lines[trailers[trailers.length - 1]]}: The trailer gives a count of ${promised} lines, but the file has ${counted(dataRows, 'data row')}.`,
  ];
}

export function isoTable(written: RawTable, file: SourceFile, layout: IsoLayout, options: ReadOptions): IsoTable {
  const name = originName({ name: file.name, member: written.member });
  const { raw, fields } = withTitleDate(written, layout, name);
  const has = (field: Field): boolean => raw.columns[fields.indexOf(field)] !== undefined;
  const prices = layout.prices.filter(({ field }) => has(field));
  if (prices.length === 0) {
    refuse({
      code: 'prices.noPrices',
      file: name,
      line: raw.header.line,
      cause: `This looks like a ${layout.iso} file, but it has no column of prices, such as ${layout.prices[0].field.name}.`,
      remedy: 'Download a report of prices, with its price columns.',
    });
  }
  const zone = new Zone(layout.roles.has('utc') ? 'UTC' : layout.timezone);
  const typed = typeTable(raw, file, { name: layout.name, fields }, zone, options, { known: 'mdy' });
  let { table } = typed;

  const tagField = layout.roles.get('tag');
  if (tagField && has(tagField)) {
    const tags = columnOf(table, tagField.name) as TextColumn;
    const isFrame = entriesWhere(tags, (tag) => ['C', 'H', 'T'].includes(tag));
    table = tableOfRows(
      table,
      indexesWhere(table.rowCount, (row) => !isFrame[tags.codes[row]]),
    );
    typed.warnings.push(...trailerWarnings(raw, tags, table.rowCount, name));
  }

  const present = [...layout.roles].filter(([, field]) => has(field));
  const roles = new Map(present.map(([role, field]) => [role, columnOf(table, field.name)]));
  if (table.columns.has(TITLE_DATE)) roles.set('date', columnOf(table, TITLE_DATE));
  const markets = roles.get('market') as TextColumn | undefined;
  const said = {
    title: raw.header.titles.join('\n'),
    name,
    market: markets ? entryReader(markets)(markets.codes[0] ?? 0) : '',
  };
  const clues = layout.clues.filter((clue) => clue.pattern.test(said[clue.in]));
  return { layout, name, table, roles, prices, clues, faults: new Map(), warnings: typed.warnings };
}
