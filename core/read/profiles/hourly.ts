import { tooLong, usualLength } from '../rows/row-lengths.ts';
import { widthOf } from '../rows/header.ts';
import { movedColumns } from '../rows/later-headers.ts';
import { warnBriefly, type NamedRows } from '../rows/named-rows.ts';
import type { Row } from '../rows/raw-table.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { readDate } from '../../base/values/date-text.ts';
import { isoDate, MS_PER_DAY, MS_PER_HOUR } from '../../base/values/days.ts';
import { ordinalOfLabel, readHour } from '../../base/values/hour-text.ts';
import { Zone } from '../../base/values/zone.ts';
import type { Profile, Reader } from './catalogue.ts';
import { numberIn, type Records } from './columns.ts';
import { factorColumns, quantityIn } from './factors.ts';
import type { OpenReport } from './report.ts';

interface Stamp {
  day: number | undefined;
  dayText: string;
  /** The hour ending that it is, or is in. */
  hour: string;
}

/** `06/01/2026 07`, or an interval's `06/01/2026 06:05`, as its day and hour. `June, 2026` is that month's first day. */
function stampOf(text = ''): Stamp {
  const [, date = text, hour, clock, minutes] = /^(\S+) +(?:(\d\d?\*?)|(\d\d?):(\d\d))$/.exec(text) ?? [];
  const day = readDate(date.replace(/^([a-z]+),? (\d{4})$/i, '$1 1, $2'))?.mdy;
  const ending = clock === undefined ? '' : String(Number(clock) + Number(minutes !== '00'));
  return { day, dayText: day === undefined ? date : isoDate(day), hour: hour ?? ending };
}

function usualLengthOf(rows: Iterable<Row>): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return usualLength(counts);
}

/** A report's rows, with a repeated header passed over and a row of the wrong length marked. */
function* tableRows({ file, header, body }: OpenReport): Generator<Row> {
  const width = header.cells.length;
  let usual: number | undefined;
  for (const row of body()) {
    const { length } = row.cells;
    if (header.cells.every((cell, at) => cell === row.cells[at])) continue;
    if (header.cells.every((cell) => row.cells.includes(cell))) refuse(movedColumns(file, row.line, header.line));
    if (widthOf(row.cells) > width || length < width)
      yield { ...row, fault: `the row has ${length} cells and the header ${width}` };
    else if (length > width && length > (usual ??= usualLengthOf(body())))
      yield { ...row, fault: tooLong(length, 'most rows', usual) };
    else yield row;
  }
}

/** Gives the ordinal of a clock's hour label on a day, or 0. */
function ordinalFinder(zone: Zone): (label: string, day: number | undefined) => number {
  const clocks = new Map<number, number[]>();
  return (label, day) => {
    const hour = readHour(label);
    if (!hour || day === undefined) return 0;
    if (!clocks.has(day)) clocks.set(day, zone.clockLabels(day));
    return ordinalOfLabel(hour, clocks.get(day) ?? []);
  };
}

/** Gives the ordinal hour of a row's stamp. Only the stamp in UTC tells autumn's two hours ending 02 apart. */
function hourFinder(zone: Zone): (local: Stamp, utcText: string | undefined) => string {
  const ordinalOf = ordinalFinder(zone);
  return ({ day, hour }, utcText) => {
    const utc = stampOf(utcText);
    const end = (utc.day ?? NaN) * MS_PER_DAY + Number(utc.hour || NaN) * MS_PER_HOUR;
    const ordinal = (day !== undefined && (end - zone.startOfDay(day)) / MS_PER_HOUR) || ordinalOf(hour, day);
    return ordinal > 0 ? String(ordinal) : hour;
  };
}

/** The report's own columns, after its day and the ordinal hour. Columns that are hours become rows. */
export function hoursView({ name }: Profile, reader: Reader<'hours'>, report: OpenReport): NamedRows {
  const headers = report.header.cells;
  const zone = new Zone(reader.timezone);
  const labels = headers.map((header) => reader.hour.exec(header)?.[1]);
  const isOwn = (_: string, at: number): boolean => labels[at] === undefined;
  const isWide = labels.some((label) => label !== undefined);
  const [dayAt, utcAt] = [reader.day, reader.utc].map((pattern) => headers.findIndex((cell) => pattern.test(cell)));
  const [ordinalOf, hourOf] = [ordinalFinder(zone), hourFinder(zone)];

  function* rowsOfLine(row: Row): Generator<Row> {
    const stamp = stampOf(row.cells[dayAt]);
    const { day, dayText } = stamp;
    const own = headers.map((_, at) => row.cells[at] ?? '').filter(isOwn);
    if (!isWide) yield { ...row, cells: [dayText, hourOf(stamp, row.cells[utcAt]), ...own] };
    for (const [at, label] of labels.entries()) {
      const value = row.cells[at] ?? '';
      if (label === undefined) continue;
      const ordinal = ordinalOf(label, day);
      // The column for an hour that this day does not have is filled with blanks or zeros.
      if (ordinal === 0 && day !== undefined && (value === '' || numberIn(value) === '0')) continue;
      const fault = row.fault ?? (ordinal === 0 ? `${quoted(dayText)} has no hour ${label}` : undefined);
      yield { line: row.line, fault, cells: [dayText, ordinal > 0 ? String(ordinal) : label, ...own, value] };
    }
  }

  return {
    format: name,
    columns: ['operating_day', 'hour_ending', ...headers.filter(isOwn), ...(isWide ? ['value'] : [])],
    rows: () => tableRows(report).flatMap(rowsOfLine),
  };
}

const ROWS_TRIED = 200;

/** A record for each row and column of money, with its time, `code`, `name` and `amount`; undefined if there is none. */
export function chargeRecords(report: OpenReport, reader: Reader<'charges'>): Records | undefined {
  const headers = report.header.cells;
  const [dayAt, utcAt, versionAt] = [reader.day, reader.utc, reader.version].map((pattern) =>
    headers.findIndex((header) => pattern.test(header)),
  );
  const naming = headers.flatMap((header, at) => (reader.names.test(header) ? [at] : []));
  const hourOf = hourFinder(new Zone(reader.timezone));
  const charges = headers.flatMap((name, at) => {
    const code = reader.code.exec(report.above[at] ?? '')?.[1];
    return code !== undefined && reader.amount.test(name) ? { code, name, at } : [];
  });
  if (charges.length === 0) return undefined;
  return function* (names, warnings) {
    const factors = charges.map(({ at }) => {
      const charged = tableRows(report).filter(({ cells }) => /[1-9]/.test(cells[at] ?? ''));
      const some = charged
        .take(ROWS_TRIED)
        .map(({ cells }) => cells)
        .toArray();
      const isByInterval = /interval/i.test(headers[dayAt] ?? '');
      return factorColumns(reader, headers, some, { amountAt: at, isSole: charges.length === 1, isByInterval });
    });
    const taken = charges.slice(0, 20).map(({ code, name }) => `${quoted(name)} as ${code}`);
    warnBriefly(warnings, `charges were read from ${taken.join(', ')}. Check these against the bill.`);
    for (const row of tableRows(report)) {
      const stamp = stampOf(row.cells[dayAt]);
      const shared = {
        day: stamp.dayText,
        'day header': headers[dayAt] ?? '',
        hour: hourOf(stamp, row.cells[utcAt]),
        version: row.cells[versionAt] ?? '',
      };
      const about = naming.map((at) => row.cells[at] ?? '');
      for (const [place, { code, name, at }] of charges.entries()) {
        const columns = factors[place];
        const product = columns && {
          quantity: quantityIn(row.cells, columns),
          price: row.cells[columns.priceAt] ?? '',
        };
        const own = new Map(
          Object.entries({
            ...shared,
            ...product,
            code,
            name,
            row: [...about, name].join(' | '),
            amount: row.cells[at] ?? '',
          }),
        );
        yield { ...row, cells: names.map((wanted) => own.get(wanted) ?? report.titles.get(wanted) ?? '') };
      }
    }
  };
}
