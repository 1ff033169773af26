import { gathered } from '../../base/tables/arrays.ts';
import { BLANK, cellText, type IntegerColumn, type TextColumn } from '../../base/tables/column.ts';
import { isoDate } from '../../base/values/days.ts';
import { ordinalOfLabel, readHour, type HourLabel } from '../../base/values/hour-text.ts';
import type { Field } from './field.ts';
import type { FileContext } from './file-context.ts';
import { parseEntries } from './parse-entries.ts';

const SHORTEST_DAY = 23;

/** Hours as ordinals of their day. `days` is undefined if the field names no date. */
export function typeHours(
  raw: TextColumn,
  field: Field,
  days: Int32Array | undefined,
  context: FileContext,
): IntegerColumn {
  const labels = parseEntries(raw, readHour);
  const isClock = field.count === 'clock';
  const labelsByDay = new Map<number, number[]>();

  const ordinalOf = (label: HourLabel, day: number): number | string => {
    if (label.repeated && !isClock) return 'is a wall-clock label; the field needs "count": "clock" to read it';
    if (day === BLANK) return label.hour;
    let dayLabels = labelsByDay.get(day);
    if (!dayLabels) labelsByDay.set(day, (dayLabels = context.zone.clockLabels(day)));
    const ordinal = isClock ? ordinalOfLabel(label, dayLabels) : label.hour;
    return ordinal >= 1 && ordinal <= dayLabels.length
      ? ordinal
      : `is not an hour of ${isoDate(day)}, which has ${dayLabels.length}`;
  };

  // These need no calendar, which also spares a small run from loading the zone data.
  const onAnyDay = Int32Array.from(labels, (label) =>
    label && !isClock && !label.repeated && label.hour <= SHORTEST_DAY ? label.hour : 0,
  );
  const values = gathered(onAnyDay, raw.codes);
  for (let row = values.indexOf(0); row >= 0; row = values.indexOf(0, row + 1)) {
    const label = labels[raw.codes[row]];
    const ordinal = label ? ordinalOf(label, days ? days[row] : BLANK) : 'is not an hour';
    values[row] = typeof ordinal === 'number' ? ordinal : BLANK;
    if (label === null) context.blank(row, field);
    else if (typeof ordinal === 'string') context.fault(row, field, cellText(raw, row), ordinal);
  }
  return { kind: 'hour', values };
}
