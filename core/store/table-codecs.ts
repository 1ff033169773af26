import type { Column, DecimalColumn, IntegerColumn, NumberColumn, TextColumn } from '../base/tables/column.ts';
import type { Origin, Table } from '../base/tables/table.ts';
import * as stored from './codec.ts';
import type { Codec } from './codec.ts';

// Every kind of pack, of format 1 too, spells columns and tables like this. So a field here may only be added, as optional.

const texts = stored.record<Omit<TextColumn, 'kind'>>({
  codes: ['codes', stored.int32s],
  bytes: ['bytes', stored.uint8s],
  offsets: ['offsets', stored.uint32s],
});

export const textColumn: Codec<TextColumn> = stored.variant<TextColumn>({ text: ['text', texts] });

const decimals = stored.record<Omit<DecimalColumn, 'kind'>>({
  scale: ['scale', stored.number],
  units: ['units', stored.float64s],
});

const wide = stored.record<{ scale: number; text: TextColumn }>({
  scale: ['scale', stored.number],
  text: ['text', textColumn],
});

const integers = stored.record<Omit<IntegerColumn, 'kind'>>({ values: ['values', stored.int32s] });

export const numberColumn: Codec<NumberColumn> = stored.variant<NumberColumn>({
  decimal: ['decimal', decimals],
  wide: ['wide', wide],
});

export const column: Codec<Column> = stored.variant<Column>({
  text: ['text', texts],
  decimal: ['decimal', decimals],
  wide: ['wide', wide],
  date: ['date', integers],
  hour: ['hour', integers],
  contract: ['contract', integers],
});

export const origin: Codec<Origin> = stored.record<Origin>({
  name: ['name', stored.text],
  sha256: ['sha256', stored.text],
  member: ['member', stored.text],
  format: ['format', stored.text],
  layout: ['layout', stored.text],
  headers: ['headers', stored.list(stored.pair(stored.text, stored.text))],
  decimalMark: ['decimalMark', stored.word({ '.': '.', ',': ',' })],
  encoding: ['encoding', stored.optional(stored.text)],
  guide: ['guide', stored.optional(stored.text)],
  records: ['records', stored.optional(stored.text)],
  dateOrder: ['dateOrder', stored.optional(stored.word({ mdy: 'mdy', dmy: 'dmy' }))],
});

export const table: Codec<Table> = stored.record<Table>({
  rowCount: ['rowCount', stored.number],
  columns: ['columns', stored.named(column)],
  origins: ['origins', stored.list(origin)],
  originOf: ['originOf', stored.uint16s],
  lines: ['lines', stored.int32s],
  faults: ['faults', textColumn],
  repeats: ['repeats', stored.optional(stored.uint8s)],
});
