import { Exact } from '../../../base/values/decimal.ts';
import { DUPLICATE, SUPERSEDED } from '../result.ts';
import { monthStart, type StatementLine } from '../../grain/lines.ts';
import { GRAINS } from '../../grain/schema.ts';

export type SetAside = (lines: readonly StatementLine[], status: number, reason: string) => void;

const isNumber = (text: string): boolean => /^\d+(?:\.\d+)?$/.test(text);

/** A bill that runs to a later day is a later version. */
const versionOf = ({ billedThrough, version }: StatementLine): string => String(billedThrough ?? version);

const figuresOf = (lines: readonly StatementLine[]): string =>
  lines
    .map(({ amount }) => amount)
    .sort()
    .join();

/** Keeps the highest version of each line. Gives a row of each line whose versions do not say which stands. */
export function settleVersions(lines: readonly StatementLine[], setAside: SetAside): StatementLine[] {
  const versioned = lines.filter((one) => !one.isAdjustment && versionOf(one) !== '');
  const same = Map.groupBy(versioned, ({ line, detail, part, grain, from, hour, billedThrough }) =>
    [line, detail, part, grain, from, hour, billedThrough === undefined].join('\n'),
  );
  const unsettled: StatementLine[] = [];
  for (const rivals of same.values()) {
    if (rivals.length === 1) continue;
    let standing = rivals;
    if (new Set(rivals.map(versionOf)).size > 1) {
      if (!rivals.map(versionOf).every(isNumber)) {
        unsettled.push(rivals[0]);
        continue;
      }
      const highest = rivals.reduce((most, one) => Exact.max(most, versionOf(one)), new Exact(0));
      standing = rivals.filter((one) => highest.eq(versionOf(one)));
      const older = rivals.filter((one) => !highest.eq(versionOf(one)));
      setAside(older, SUPERSEDED, 'a later version of this line stands');
    }
    const seen = new Set<string>();
    for (const ofFile of Map.groupBy(standing, ({ origin }) => origin).values()) {
      if (seen.has(figuresOf(ofFile))) setAside(ofFile, DUPLICATE, 'an earlier file has this version of the line');
      seen.add(figuresOf(ofFile));
    }
    if (seen.size > 1) unsettled.push(standing[0]);
  }
  return unsettled;
}

/** A line sums up those of a lower rank: finer ones, and for a bill the reports of its own grain. */
const rankOf = ({ grain, billedThrough }: StatementLine): number =>
  2 * GRAINS.indexOf(grain) + Number(billedThrough !== undefined);

const totalOf = (lines: readonly StatementLine[]): bigint | undefined =>
  lines.some(({ amount }) => amount === undefined)
    ? undefined
    : lines.reduce((sum, one) => sum + (one.amount ?? 0n), 0n);

/** Keeps a total or the lines behind it, never both: the lines, if they add up to it. */
export function settleTotals(lines: readonly StatementLine[], setAside: SetAside): void {
  const own = lines.filter(({ isAdjustment }) => !isAdjustment);
  for (const month of Map.groupBy(own, ({ line, detail, from }) =>
    [line, detail, monthStart(from)].join('\n'),
  ).values()) {
    let standing: StatementLine[] = [];
    for (const [, ofRank] of [...Map.groupBy(month, rankOf)].sort(([a], [b]) => a - b)) {
      const gone = new Set<StatementLine>();
      for (const total of standing.length > 0
        ? Map.groupBy(ofRank, ({ from, hour }) => `${from} ${hour}`).values()
        : []) {
        const [{ from, to, hour }] = total;
        const behind = standing.filter(
          (one) => one.from >= from && one.from <= to && (hour === 0 || hour === one.hour),
        );
        if (behind.length === 0) continue;
        const addsUp = totalOf(total) !== undefined && totalOf(total) === totalOf(behind);
        if (addsUp) setAside(total, DUPLICATE, 'the reports behind this line add up to it, and are compared instead');
        else setAside(behind, SUPERSEDED, 'these lines do not add up to their total, which is compared instead');
        for (const one of addsUp ? total : behind) gone.add(one);
      }
      standing = [...standing, ...ofRank].filter((one) => !gone.has(one));
    }
  }
}
