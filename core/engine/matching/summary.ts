import type { Plan } from '../models/plan-types.ts';
import { counted } from '../../base/problem.ts';
import { isBlank } from '../../base/tables/column.ts';
import { bigUnits, Total, withoutSigns } from '../../base/tables/numbers.ts';
import { divideRounded, fixedText, placesOf, unitsOf, unitsText } from '../../base/values/units.ts';
import {
  FIRST_BREAK,
  INVALID,
  isException,
  KEY_COLLISION,
  LOOSE_MATCHER,
  MISSING_VALUE,
  PARTIAL,
  RECONCILED,
  UNMATCHED_EXTERNAL,
  type MatcherResult,
} from './result.ts';
import { abs } from './tolerance.ts';

const ALERTS = ['info', 'warning', 'critical'] as const;
export type Alert = (typeof ALERTS)[number];

export const worstAlert = (alerts: readonly Alert[]): Alert =>
  ALERTS.findLast((alert) => alerts.includes(alert)) ?? 'info';

export interface MatcherSummary {
  name: string;
  /** Results by status. A status with none is left out. */
  counts: Record<string, number>;
  breakRate: string;
  alert: Alert;
  /** Why the alert is raised, worst first. */
  alertReasons: string[];
  /** Impact by status, with signs and without. Under `reconciled` it is what the tolerances absorbed. */
  dollars?: Record<string, { net: string; gross: string }>;
}

const RATE_PLACES = 6;

const isAbove = (part: number, whole: number, share: string): boolean =>
  BigInt(part) * 10n ** BigInt(placesOf(share)) > unitsOf(share, placesOf(share)) * BigInt(whole);

const percent = (share: string): string => `${unitsText(unitsOf(share, placesOf(share)) * 100n, placesOf(share))}%`;

/** Rows that are set aside have no impact. Impacts are whole cents, so the limit loses nothing by being rounded down. */
function hasImpactAbove({ impact, lineCount }: MatcherResult, dollars: string): boolean {
  if (!impact) return false;
  const limit = (unitsOf(dollars, placesOf(dollars)) * 10n ** BigInt(impact.scale)) / 10n ** BigInt(placesOf(dollars));
  const most = Number(limit);
  if (impact.kind === 'decimal') return impact.units.some((units) => Math.abs(units) > most);
  for (let line = 0; line < lineCount; line++)
    if (!isBlank(impact, line) && abs(bigUnits(impact, line)) > limit) return true;
  return false;
}

function dollarsOf({ impact, status, statuses }: MatcherResult, counts: readonly number[]): MatcherSummary['dollars'] {
  if (!impact) return undefined;
  const sizes = withoutSigns(impact);
  const [net, gross] = [impact, sizes].map((column) => statuses.map(() => new Total(column)));
  for (let line = 0; line < status.length; line++) {
    net[status[line]].add(line);
    gross[status[line]].add(line);
  }
  const shown = [...statuses.keys()].filter((code) => counts[code] > 0 && (code === RECONCILED || isException(code)));
  return Object.fromEntries(
    shown.map((code) => [
      statuses[code],
      { net: fixedText(net[code].units, 2), gross: fixedText(gross[code].units, 2) },
    ]),
  );
}

/** What a run must say about rows that a subset search gave up on, and that nothing else then took. */
export function givenUpWarnings({ name, givenUp, master, matcher, status }: MatcherResult): string[] {
  if (!givenUp) return [];
  const leftFree = (rows: Int32Array, listed: Set<number>): number =>
    rows.filter((row, line) => listed.has(row) && status[line] >= PARTIAL && status[line] <= UNMATCHED_EXTERNAL).length;
  const count = leftFree(master, new Set(givenUp.master)) + leftFree(matcher, new Set(givenUp.matcher));
  const remedy = 'Add a rule that narrows the candidates, such as a window of days, or lower "most".';
  return count > 0
    ? [
        `${name}: the subset search gave up on ${counted(count, 'row')}, left free because there are too many sets to try. ${remedy}`,
      ]
    : [];
}

export function summarize(result: MatcherResult, limits: Plan['alerts']): MatcherSummary {
  const { name, group, status, statuses, loose } = result;
  const counts = statuses.map(() => 0);
  let looseExternal = 0;
  for (let line = 0; line < status.length; line++) {
    if (line === 0 || group[line] !== group[line - 1]) counts[status[line]]++;
    if (loose[line] & LOOSE_MATCHER) looseExternal++;
  }
  const sum = (from: number): number => counts.slice(from).reduce((total, count) => total + count, 0);
  const breaks = counts[MISSING_VALUE] + sum(FIRST_BREAK);
  const pairs = breaks + counts[RECONCILED];
  const exceptions = sum(INVALID) + looseExternal;
  const rules: [Alert, boolean, string][] = [
    ['critical', pairs === 0 && status.length > 0, 'no pair at all'],
    [
      'critical',
      isAbove(breaks, pairs, limits.breakRateCritical),
      `break rate above ${percent(limits.breakRateCritical)}`,
    ],
    [
      'critical',
      counts[UNMATCHED_EXTERNAL] + looseExternal > limits.unmatchedExternalCritical,
      `more than ${limits.unmatchedExternalCritical} unmatched external rows`,
    ],
    [
      'warning',
      isAbove(breaks, pairs, limits.breakRateWarn) && !isAbove(breaks, pairs, limits.breakRateCritical),
      `break rate above ${percent(limits.breakRateWarn)}`,
    ],
    ['warning', hasImpactAbove(result, limits.impactWarn), `an impact above ${limits.impactWarn} dollars`],
    ['warning', counts[INVALID] > 0, 'invalid rows'],
    ['warning', counts[KEY_COLLISION] > 0, 'key collisions'],
    [
      'warning',
      isAbove(exceptions, exceptions + counts[RECONCILED], limits.exceptionRateWarn),
      `exceptions above ${percent(limits.exceptionRateWarn)}`,
    ],
  ];
  const raised = rules.filter(([, holds]) => holds);
  return {
    name,
    counts: Object.fromEntries(
      statuses.map((text, code) => [text, counts[code]] as const).filter(([, count]) => count > 0),
    ),
    breakRate:
      pairs === 0
        ? '0'
        : unitsText(divideRounded(BigInt(breaks) * 10n ** BigInt(RATE_PLACES), BigInt(pairs)), RATE_PLACES),
    alert: worstAlert(raised.map(([alert]) => alert)),
    alertReasons: raised.map(([, , reason]) => reason),
    dollars: dollarsOf(result, counts),
  };
}
