import { LIMITS } from '../../base/limits.ts';
import { isoDate } from '../../base/values/days.ts';

/** Why some days cannot be gone through, if they cannot. */
export function spanFault(first: number, last: number): string | undefined {
  if (last < first) return `the end, ${isoDate(last)}, is before the start, ${isoDate(first)}`;
  if (last - first <= LIMITS.spanYears * 366) return undefined;
  return `${isoDate(first)} to ${isoDate(last)} is past the limit of ${LIMITS.spanYears} years`;
}
