import type { Field } from '../../read/fields/field.ts';
import { quoted } from '../../base/problem.ts';
import { contractText } from '../../base/values/contract.ts';
import { readContract } from '../../base/values/contract-text.ts';
import { readDate } from '../../base/values/date-text.ts';
import { isoDate } from '../../base/values/days.ts';
import { readHour } from '../../base/values/hour-text.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { canonicalCode, codeMapping } from '../../base/values/text.ts';
import type { Place } from '../../base/place.ts';
import type { Filter, SourcePlan, Tolerance } from './plan-types.ts';

/** The small languages inside a model's strings: tolerances, day windows and filters. */

export function planTolerance(text: string, place: Place): Tolerance {
  const found = /^(\d*\.?\d+(?:e-?\d+)?) ?(%)?$/.exec(text.trim());
  const amount = found ? readNumber(found[1])['.'] : undefined;
  if (!found || amount === undefined)
    place.refuse(`${quoted(text)} is not a tolerance.`, 'Write it as "0.01" or "0.5%".');
  return { amount, percent: found[2] !== undefined };
}

export const toleranceText = ({ amount, percent }: Tolerance): string => (percent ? `${amount}%` : amount);

export function planDays(text: string, place: Place): { least: number; most: number } {
  const found = /^(?:(\d{1,5})|([+-]?\d{1,5}) ?\.\. ?([+-]?\d{1,5}))$/.exec(text.trim());
  const [least, most] = found?.[1]
    ? [0 - Number(found[1]), Number(found[1])]
    : [Number(found?.[2]), Number(found?.[3])];
  if (!(least <= most))
    place.refuse(`${quoted(text)} is not a window of days.`, 'Write it as "3" (either way) or "-1..5".');
  return { least, most };
}

/** A filter's value as the field's cells would be spelled, so that `hh` finds its alias and `10.0` finds 10. */
function canonicalValue(text: string, field: Field): string | undefined {
  if (text.trim() === '') return '';
  if (field.type === 'decimal') return readNumber(text)['.'];
  if (field.type === 'hour') return readHour(text)?.hour.toString();
  if (field.type === 'text' || field.type === 'code')
    return codeMapping(field.mapping ?? {}).get(canonicalCode(text)) ?? text;
  const value = field.type === 'contract' ? readContract(text, field.seasons) : readDate(text)?.mdy;
  return value === undefined ? undefined : field.type === 'contract' ? contractText(value) : isoDate(value);
}

export function planFilter(text: string, source: SourcePlan, place: Place): Filter {
  const at = text.indexOf('=');
  if (at < 1)
    place.refuse(`${quoted(text)} is not a filter.`, 'Write it as "venue=ICE Endex" or "book=GAS_FUT,GAS_OTC".');
  const field = place.find(`field of ${source.name}`, text.slice(0, at).trim(), source.fields);
  const values = text
    .slice(at + 1)
    .split(',')
    .map((value) =>
      canonicalCode(canonicalValue(value, field) ?? place.refuse(`${quoted(value)} is not a ${field.type}.`)),
    );
  return { field: field.name, values };
}
