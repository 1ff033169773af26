import { oncePer } from '../../../base/once.ts';
import { resultColumn, type Heading, type ResultColumn } from '../../results/columns.ts';
import { labelled, wholeNumbers } from '../../runs/lines.ts';
import { gathered } from '../../../base/tables/arrays.ts';
import { blankTexts, rowCountOf, type Column } from '../../../base/tables/column.ts';
import { joinColumns } from '../../../base/tables/reshape.ts';
import { textColumn } from '../../../base/tables/text-builder.ts';
import { Grid, typeOfColumn, type GridSource } from '../../../present/views/grid.ts';
import type { Breaks } from '../../breaks/breaks.ts';
import { idColumn } from '../../breaks/hashes.ts';
import { STATES } from '../../breaks/standing.ts';
import type { Worklist } from '../../queue/worklist.ts';
import { cellsOf } from './cells.ts';
import { impactsOf, largestFirst } from './impact.ts';
import { noteWords, spellingWords, type Words } from './words.ts';

/** Each band's last day. */
export const AGE_BANDS = new Map([
  ['Today', 0],
  ['1 to 2 days', 2],
  ['3 to 7 days', 7],
  ['8 to 14 days', 14],
  ['15 to 30 days', 30],
  ['Over 30 days', Infinity],
]);

const column = (id: string, data: Column, heading: Heading, more?: Partial<GridSource>): ResultColumn =>
  resultColumn(id, [heading.group, heading.label].filter(Boolean).join(', '), data, heading, more);

/** The matchers' columns, joined by name. They change only with a run. */
const exceptionColumns = oncePer((breaks: Breaks): ResultColumn[] => {
  const order = largestFirst(breaks);
  const [sections, leads] = [gathered(breaks.section, order), gathered(breaks.lead, order)];
  const leadsIn = breaks.sections.map((_, section) =>
    leads.map((lead, line) => (sections[line] === section ? lead : -1)),
  );
  const all = breaks.sections.flatMap((own, section) => cellsOf(own).map((cells) => ({ ...cells, section })));
  return Array.from(
    Map.groupBy(all, ({ id }) => id),
    ([id, named]) => {
      const parts = named.filter(({ data }) => typeOfColumn(data) === typeOfColumn(named[0].data));
      const [rows, ...later] = parts.map((part) => gathered(part.rows, leadsIn[part.section], -1));
      let start = 0;
      for (const [before, own] of later.entries()) {
        start += rowCountOf(parts[before].data);
        for (let line = 0; line < rows.length; line++) if (own[line] >= 0) rows[line] = start + own[line];
      }
      return column(id, joinColumns(parts.map(({ data }) => data)), parts[0].heading, { rows });
    },
  );
});

const idsOf = oncePer((breaks: Breaks) => idColumn(breaks.ids.keys));

/** A worklist as a grid, largest dollars first. */
export interface BreakGrid {
  grid: Grid;
  columns: ResultColumn[];
  /** The break on each line. */
  order: Int32Array;
}

export const breakGridOf = oncePer((list: Worklist): BreakGrid => {
  const { breaks, annotations } = list;
  const order = largestFirst(breaks);
  const ofExceptions = exceptionColumns(breaks);
  const named = (id: string): ResultColumn =>
    ofExceptions.find((one) => one.id === id) ?? column(id, blankTexts(0), { label: id });
  const leading = ['status', 'cause', 'counterparty'].map(named);
  const byBreak = { rows: order };
  const unsearched = { ...byBreak, unsearched: true };
  const ages = breaks.firstSeen.map((day) => list.day - day);
  const lastDays = [...AGE_BANDS.values()];
  const bands = ages.map((age) => lastDays.findIndex((last) => age <= last));
  const ofAnnotations = (
    id: string,
    heading: Heading,
    texts: (string | null | undefined)[],
    numbers: Int32Array,
  ): ResultColumn =>
    column(id, textColumn(['', ...texts.map((text) => text ?? '')]), heading, { rows: gathered(numbers, order) });
  const ofWords = (id: string, heading: Heading, { data, rows }: Words): ResultColumn =>
    column(id, data, heading, { rows: gathered(rows, order) });
  const notes = wholeNumbers(list.notes);
  const columns = [
    column('state', labelled(STATES, list.state), { label: 'State', choices: [...STATES] }, byBreak),
    leading[0],
    column('impact', impactsOf(breaks), { label: 'Impact' }, { ...byBreak, type: 'money', total: true }),
    ...leading.slice(1),
    column('age', wholeNumbers(ages), { label: 'Age' }, unsearched),
    ofAnnotations(
      'assignee',
      { label: 'Owner' },
      annotations.map(({ assignee }) => assignee),
      list.assignAnnotation,
    ),
    column(
      'notes',
      notes,
      { label: 'Notes', hidden: true },
      { rows: order.map((one) => (list.notes[one] > 0 ? one : -1)), unsearched: true },
    ),
    ...ofExceptions.filter((one) => !leading.includes(one)),
    ofAnnotations(
      'dispute',
      { label: 'Dispute' },
      annotations.map(({ dispute }) => dispute),
      list.disputeAnnotation,
    ),
    column('firstSeen', { kind: 'date', values: breaks.firstSeen }, { label: 'First seen' }, unsearched),
    column(
      'band',
      labelled([...AGE_BANDS.keys()], bands),
      { label: 'Age band', hidden: true, choices: [...AGE_BANDS.keys()] },
      unsearched,
    ),
    column('id', idsOf(breaks), { label: 'Id' }, byBreak),
    ofWords('spellings', { label: 'Also spelled', hidden: true }, spellingWords(breaks)),
    ofWords('noteText', { label: 'Note text' }, noteWords(list)),
  ];
  return { grid: new Grid(order.length, columns), columns, order };
});
