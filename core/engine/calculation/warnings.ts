import { counted } from '../../base/problem.ts';
import { BLANK } from '../../base/tables/column.ts';
import { integersOf } from '../../base/tables/table.ts';
import { isoDate } from '../../base/values/days.ts';
import type { Zone } from '../../base/values/zone.ts';
import { textReader } from '../grain/lines.ts';
import type { Amounts } from './amounts.ts';
import { daysOf, type Period } from './period.ts';
import { citation, type GivenInput } from './row-sets.ts';

const MOST_GAPS = 20;
const MOST_SHOWN = 3;

const daysText = ({ from, to }: Period): string => (from === to ? isoDate(from) : `${isoDate(from)} to ${isoDate(to)}`);

const someOf = (texts: readonly string[], count: number): string =>
  texts.slice(0, MOST_SHOWN).join(', ') + (count > MOST_SHOWN ? ', ...' : '');

function adviceOn(topic: string): string {
  if (/ price at "\d+" is not stored$/.test(topic))
    return " Prices are kept under a node's name: if that is its id, give the name, or map the one to the other in the model.";
  return / price at .* (is not stored|has intervals missing)$/.test(topic) ? ' Import those prices.' : '';
}

export function gapWarnings({ gaps }: Amounts): string[] {
  const shown = gaps
    .slice(0, MOST_GAPS)
    .map((gap) => `Gap on ${daysText(gap)}: ${gap.topic}. First met at ${gap.place}.${adviceOn(gap.topic)}`);
  return gaps.length > MOST_GAPS ? [...shown, `And ${counted(gaps.length - MOST_GAPS, 'more gap')}.`] : shown;
}

/** Valid rows of the period that made no term. */
export function unusedWarnings({ input, table, rows }: GivenInput, { used }: Amounts, period: Period): string[] {
  const [{ first, last }, isUsed] = [daysOf(input, table), used.get(input.name)];
  if (isUsed && !isUsed.includes(0)) return [];
  const unused = rows.filter((row) => !isUsed?.[row] && first[row] <= period.to && last[row] >= period.from);
  if (unused.length === 0) return [];
  const places = Array.from(unused.subarray(0, MOST_SHOWN), (row) => citation(table, row));
  return [
    `${counted(unused.length, `row of ${input.name} is`, `rows of ${input.name} are`)} in no charge: ${someOf(places, unused.length)}.`,
  ];
}

/** The days of the period that none of the rows is about, in words. */
function emptyDays({ input, table }: GivenInput, rows: ArrayLike<number>, period: Period): string | undefined {
  const { first, last } = daysOf(input, table);
  const hasRows = new Uint8Array(period.to - period.from + 1);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (first[row] === last[row]) hasRows[first[row] - period.from] = 1;
    else if (last[row] >= period.from)
      hasRows.fill(1, Math.max(0, first[row] - period.from), last[row] - period.from + 1);
  }
  const spans: Period[] = [];
  for (let day = period.from; day <= period.to; day++) {
    if (hasRows[day - period.from]) continue;
    const latest = spans.at(-1);
    if (latest?.to === day - 1) latest.to = day;
    else spans.push({ from: day, to: day });
  }
  return spans.length === 0 ? undefined : someOf(spans.map(daysText), spans.length);
}

/** A day with no row is calculated as nothing, which is right only if there was nothing. */
export function emptyDayWarnings(given: GivenInput, period: Period): string[] {
  const { input, table, rows } = given;
  if (input.hour) {
    const days = emptyDays(given, rows, period);
    return days ? [`${input.name} has no rows at all on ${days}. Check that its files cover the period.`] : [];
  }
  if (input.keys.length === 0) return [];
  const lapses = [...Map.groupBy(rows, textReader(table, input.keys))].flatMap(([keys, own]) => {
    const days = emptyDays(given, own, period);
    return days ? [`${keys.replaceAll('\n', ' ')} on ${days}`] : [];
  });
  if (lapses.length === 0) return [];
  return [`${input.name} has no row for ${someOf(lapses, lapses.length)}. Check that nothing is due on those days.`];
}

/** An hour with no row is calculated as nothing too. One alone in its day is likelier lost, as the 25th often is. */
export function emptyHourWarnings({ input, table, rows }: GivenInput, period: Period, zone: Zone): string[] {
  if (!input.hour) return [];
  const [{ first }, hours] = [daysOf(input, table), integersOf(table, input.hour)];
  const seen = new Uint32Array(period.to - period.from + 1);
  for (let at = 0; at < rows.length; at++)
    if (hours[rows[at]] !== BLANK) seen[first[rows[at]] - period.from] |= 1 << hours[rows[at]];
  const lost = Array.from(seen).flatMap((bits, place) => {
    const day = period.from + place;
    const length = bits === 0 ? 0 : zone.hoursIn(day);
    const empty = Array.from({ length }, (_, index) => index + 1).filter((hour) => !(bits & (1 << hour)));
    return empty.length === 1 ? [`hour ${empty[0]} of the ${length} on ${isoDate(day)}`] : [];
  });
  if (lost.length === 0) return [];
  return [
    `${input.name} has rows for every hour of the day but ${someOf(lost, lost.length)}. Check that none is lost.`,
  ];
}

/** Whether a stored warning is one of those above, of days or hours that were calculated as nothing for want of rows. */
export const isOfMissingRows = (warning: string): boolean =>
  /^\S+ has (no rows at all on|no row for|rows for every hour of the day but) /.test(warning);
