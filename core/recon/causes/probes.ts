import type { Side } from '../../engine/models/plan-types.ts';
import { quoted } from '../../base/problem.ts';
import { BLANK, cellText } from '../../base/tables/column.ts';
import { integersOf } from '../../base/tables/table.ts';
import { MS_PER_HOUR } from '../../base/values/days.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { Zone } from '../../base/values/zone.ts';
import { bySide, type Section } from '../breaks/exceptions.ts';
import { keyCells, type KeyField } from '../breaks/outline.ts';
import { figuresOf, slipBetween } from './figures.ts';
import { isSharedCode } from './shared-codes.ts';
import type { Suspicion } from './suspicion.ts';

/** One way in which two unmatched rows may differ, and still be the same trade. */
export interface Probe {
  /** The key fields that need not agree. */
  free: KeyField[];
  /** What must be equal instead, as a whole number for each row. */
  instead?: Record<Side, (row: number) => number>;
  judge(masterRow: number, matcherRow: number): Suspicion | undefined;
}

type Paired = KeyField & Record<Side, string>;

export function shifts(free: Paired[], unit: 'hour' | 'day', time: Record<Side, (row: number) => number>): Probe[] {
  return [1, -1].map((step) => {
    const [{ name: field }] = free;
    const suspicion: Suspicion = {
      cause: unit === 'hour' ? 'hour_shift' : 'date_shift',
      field,
      evidence: `Their ${field} is one ${unit} ${step > 0 ? 'later' : 'earlier'} than ours`,
    };
    return {
      free,
      instead: { master: (row) => time.master(row) + step, matcher: time.matcher },
      judge: (master, matcher) => (time.matcher(matcher) - time.master(master) === step ? suspicion : undefined),
    };
  });
}

export function timeReader({ exceptions }: Section, field: Paired): Record<Side, (row: number) => number> {
  return bySide((side) => {
    const values = integersOf(exceptions[side].table, field[side]);
    return (row) => (values[row] === BLANK ? NaN : values[row]);
  });
}

/** Hours are counted across midnight where the key has their date, so that hour 24 is next to hour 1. */
function hourShifts(section: Section, hour: Paired, date: Paired | undefined): Probe[] {
  const hours = timeReader(section, hour);
  if (!date) return shifts([hour], 'hour', hours);
  const [days, zone, starts] = [timeReader(section, date), new Zone(section.shape.timezone), new Map([[NaN, NaN]])];
  const startOf = (day: number): number => {
    if (!starts.has(day)) starts.set(day, Math.floor(zone.startOfDay(day) / MS_PER_HOUR));
    return starts.get(day) ?? NaN;
  };
  return shifts(
    [hour, date],
    'hour',
    bySide((side) => (row: number) => startOf(days[side](row)) + hours[side](row)),
  );
}

/** `place` is the field's among the `codedFields`. */
export function codeProbe({ exceptions }: Section, field: Paired, place: number): Probe {
  const cells = bySide((side) => keyCells(exceptions[side].table, side, field));
  const isShared = (side: Side, row: number): boolean => isSharedCode(exceptions, exceptions[side].owner[row], place);
  // Two values that a rule's mapping knows, such as Buy and S, are different things and not two spellings.
  const known = new Set(Object.entries(field.mapping?.entries ?? {}).flatMap((entry) => entry.map(canonicalCode)));
  return {
    free: [field],
    judge(master, matcher) {
      const [ours, theirs] = [cellText(cells.master, master), cellText(cells.matcher, matcher)];
      if (ours === '' || theirs === '' || ours === theirs) return undefined;
      const evidence = `Their ${field.name} is ${quoted(theirs)} where ours is ${quoted(ours)}`;
      const wrongCode = (why: string): Suspicion => ({
        cause: 'wrong_code',
        field: field.name,
        evidence: `${evidence}, and ${why}`,
      });
      if (isShared('master', master) && isShared('matcher', matcher)) return wrongCode('both sides use both codes');
      if (known.has(canonicalCode(ours)) && known.has(canonicalCode(theirs)))
        return wrongCode('the mapping tells them apart');
      return { cause: 'alias', field: field.name, ours, theirs, evidence };
    },
  };
}

/** The probes for a matcher's key, the most telling first. */
export function probesOf(section: Section): Probe[] {
  const { shape, exceptions } = section;
  const fieldOf = (side: Side, key: KeyField) => shape[side].fields.find(({ name }) => name === key[side]);
  const ofType = (...types: string[]): Paired[] =>
    shape.key.filter((key): key is Paired =>
      [fieldOf('master', key), fieldOf('matcher', key)].every((field) => field && types.includes(field.type)),
    );
  const dateOf = (hour: Paired): Paired | undefined =>
    ofType('date').find(({ name }) => name === fieldOf('master', hour)?.of);
  const slipProbe = (field: Paired): Probe => {
    const figures = figuresOf(exceptions, field);
    return { free: [field], judge: (master, matcher) => slipBetween(figures, master, matcher) };
  };
  return [
    ...ofType('hour').flatMap((hour) => hourShifts(section, hour, dateOf(hour))),
    ...ofType('date').flatMap((date) => shifts([date], 'day', timeReader(section, date))),
    ...ofType('code', 'text').map((field) => codeProbe(section, field, shape.key.indexOf(field))),
    ...ofType('decimal').map(slipProbe),
  ];
}
