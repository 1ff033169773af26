import type { ReadOptions } from '../../read/fields/field.ts';
import { readDate } from '../../base/values/date-text.ts';
import { MS_PER_DAY, MS_PER_HOUR } from '../../base/values/days.ts';
import { readHour } from '../../base/values/hour-text.ts';
import { EASTERN, Zone } from '../../base/values/zone.ts';
import {
  cellsToJudgeBy,
  isNumber,
  MEASURES,
  shareOf,
  typedAs,
  valuesOf,
  type ColumnType,
  type SeenColumn,
} from './columns.ts';
import { combinedReadings } from './combined.ts';
import { wordsOf } from './names.ts';

const zone = new Zone(EASTERN);

/** The other types that most of a column's cells would pass for: `1200` may be a code, and `7` an hour. */
function otherTypes(column: SeenColumn, options: ReadOptions): SeenColumn[] {
  const { type, meaning, values } = column;
  const cells = cellsToJudgeBy(column, values.length);
  const isMeasure = MEASURES.has(meaning);
  if (type !== 'code' && (type !== 'decimal' || isMeasure)) return [];
  const tests: [ColumnType, (text: string) => unknown][] = [
    ['code', (text) => /^\d+$/.test(text)],
    ['decimal', isNumber],
    ['hour', (text) => meaning !== 'id' && readHour(text)],
    ['date', readDate],
  ];
  return tests
    .filter(([other, test]) => other !== type && shareOf(cells, test) > 0.5)
    .map(([other]) => ({ ...column, ...typedAs(other, column, values.length, options), isSecondGuess: true }));
}

function withOtherOrder(column: SeenColumn): SeenColumn[] {
  if (!column.assumedOrder) return [column];
  const { values } = typedAs('date', column, column.values.length, { dateOrder: 'dmy' });
  return [column, { ...column, values, assumedOrder: 'dmy', isSecondGuess: true }];
}

function endsOf(header: string): ('start' | 'end')[] {
  const words = wordsOf(header).join(' ');
  if (/\b(start|begin)/.test(words)) return ['start'];
  return /\bend(ing)?\b/.test(words) ? ['end'] : ['start', 'end'];
}

/** A column of dates with times, as a day and an hour in the model's time zone. */
function asInstants(column: SeenColumn): SeenColumn[] {
  const { header, values } = column;
  const times = column.type === 'date' ? cellsToJudgeBy(column, values.length).map(readDate) : [];
  if (!times.some((reading) => reading?.time)) return [column];
  const dayOfText = new Map(values.map((day, row) => [column.written(row), day]));
  const instantOf = (text: string): number | undefined => {
    const [reading, day] = [readDate(text), dayOfText.get(text)];
    if (!reading || !day) return undefined;
    if (reading.offset !== undefined) return +day * MS_PER_DAY + reading.time - reading.offset;
    return zone.instantsOf(+day, reading.time)[0] ?? zone.startOfDay(+day) + reading.time;
  };
  return endsOf(header).flatMap((instant, place): SeenColumn[] => {
    const read = (part: 'dayOf' | 'hourOf'): string[] =>
      valuesOf(column, values.length, (text) => {
        const at = instantOf(text);
        return at === undefined ? undefined : zone[part](instant === 'end' ? at - 1 : at);
      });
    const common = {
      ...column,
      field: { column: header, instant },
      ...(place > 0 && { isSecondGuess: true as const }),
    };
    return [
      { ...common, values: read('dayOf') },
      { ...common, type: 'hour', meaning: 'hour', uses: [`${header} (hour)`], values: read('hourOf') },
    ];
  });
}

/** Whether instants say more than their hour, which is all that a model can compare. */
export const hasMinutes = (column: SeenColumn): boolean =>
  column.field.instant !== undefined &&
  cellsToJudgeBy(column, column.values.length).some((text) => (readDate(text)?.time ?? 0) % MS_PER_HOUR !== 0);

/** Every way to read a field from a file's columns. The other file decides between those that use the same column. */
export const readingsOf = (columns: readonly SeenColumn[], options: ReadOptions = {}): SeenColumn[] =>
  columns
    .flatMap((column) => [column, ...otherTypes(column, options)])
    .flatMap(withOtherOrder)
    .flatMap(asInstants)
    .concat(combinedReadings(columns));
