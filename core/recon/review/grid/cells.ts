import type { Side } from '../../../engine/models/plan-types.ts';
import type { Heading } from '../../results/columns.ts';
import { SIDES } from '../../results/pairs.ts';
import { sequence } from '../../../base/tables/arrays.ts';
import { rowCountOf, type Column } from '../../../base/tables/column.ts';
import { joinColumns } from '../../../base/tables/reshape.ts';
import { textColumn } from '../../../base/tables/text-builder.ts';
import { showName } from '../../../base/values/display.ts';
import { typeOfColumn } from '../../../present/views/grid.ts';
import { suspicionsOf } from '../../causes/find.ts';
import { CAUSES } from '../../causes/suspicion.ts';
import { bySide, firstRows, soleRows, type Section } from '../../breaks/exceptions.ts';

/** A column of one matcher's exceptions. `rows` picks a row of `data` for each exception, or -1 for a blank. */
export interface Cells {
  id: string;
  heading: Heading;
  data: Column;
  rows: Int32Array;
}

type Part = Pick<Cells, 'data' | 'rows'>;

/** For each exception, the cell of the first part that has one. */
function firstOf(parts: readonly Part[]): Part {
  const alike = parts.filter(({ data }) => typeOfColumn(data) === typeOfColumn(parts[0].data));
  const rows = alike[0].rows.slice();
  let start = 0;
  for (const part of alike) {
    for (let exception = 0; exception < rows.length; exception++)
      if (rows[exception] < 0 && part.rows[exception] >= 0) rows[exception] = start + part.rows[exception];
    start += rowCountOf(part.data);
  }
  return { data: joinColumns(alike.map(({ data }) => data)), rows };
}

/** What the queue shows of one matcher's exceptions. */
export function cellsOf(section: Section): Cells[] {
  const { shape, exceptions } = section;
  const first = bySide((side) => firstRows(exceptions[side], exceptions.count));
  const sole = bySide((side) => soleRows(exceptions[side], exceptions.count));
  const partsOf = (fields: Partial<Record<Side, string>>, rows = first): Part[] =>
    SIDES.flatMap((side) => {
      const data = exceptions[side].table.columns.get(fields[side] ?? '');
      return data ? [{ data, rows: rows[side] }] : [];
    });
  const always = (text: string): Part => ({ data: textColumn([text]), rows: new Int32Array(exceptions.count) });
  const { list, of: suspected } = suspicionsOf(section);
  const every = sequence(exceptions.count);
  // Without a field that names the counterparty, it is whoever sends the matcher's files.
  const parties = partsOf({ master: shape.counterparty, matcher: shape.counterparty }).filter(
    ({ data }) => data.kind === 'text',
  );
  const beside = (id: string, group: string, fields: Partial<Record<Side, string>>): Cells[] =>
    SIDES.flatMap((side) =>
      partsOf({ [side]: fields[side] }, sole).map((part) => ({
        id: `${side}.${id}`,
        heading: { group, label: side === 'master' ? 'ours' : 'theirs' },
        ...part,
      })),
    );
  return [
    { id: 'status', heading: { label: 'Status' }, data: exceptions.status, rows: every },
    {
      id: 'cause',
      heading: { label: 'Cause', choices: [...CAUSES] },
      data: textColumn(list.map(({ cause }) => cause ?? '')),
      rows: suspected,
    },
    {
      id: 'counterparty',
      heading: { label: 'Counterparty' },
      ...firstOf([...parties, always(shape.iso ?? shape.matcher.name)]),
    },
    ...shape.key.map((field) => ({
      id: `key.${field.name}`,
      heading: { label: showName(field.name), hidden: field.name === shape.counterparty },
      ...firstOf(partsOf(field)),
    })),
    ...shape.compare.flatMap((one) => beside(`value.${one.name}`, showName(one.name), one)),
    ...beside('id', 'Trade id', { master: shape.master.id, matcher: shape.matcher.id }),
    { id: 'matcher', heading: { label: 'Matcher', hidden: true }, ...always(shape.name) },
    {
      id: 'evidence',
      heading: { label: 'Evidence', hidden: true },
      data: textColumn(list.map(({ evidence, gist }) => gist ?? evidence)),
      rows: suspected,
    },
    { id: 'reason', heading: { label: 'Reason' }, data: exceptions.reason, rows: every },
    {
      id: 'unexplained',
      heading: { label: 'Status, where no cause is known', hidden: true },
      data: exceptions.status,
      rows: every.map((exception) => (list[suspected[exception]]?.cause ? -1 : exception)),
    },
  ];
}
