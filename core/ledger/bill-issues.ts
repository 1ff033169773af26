import { indexesWhere } from '../base/tables/arrays.ts';
import { entryCount } from '../base/tables/column.ts';
import { dayOfIso } from '../base/values/days.ts';
import { itemOfNode } from './bill-items.ts';
import { billingDateOf, billLineAt, chainKeyOf, type BillLine } from './bill-lines.ts';
import { BILL } from './bills.ts';
import type { Cycle } from './control-types.ts';
import { entriesOf, type History } from './history.ts';
import type { Lines } from './lines.ts';
import type { OpenPack } from './load.ts';
import { periodOfDay } from './periods.ts';

/** A bill as it was issued once. */
export interface BillIssue {
  /** The customer account and the billing period. */
  name: string;
  time: number;
  lines: BillLine[];
  /** Only an issue that is known in full shows that a line was dropped. */
  isWhole: boolean;
}

export const billRows = ({ bill }: Lines): Int32Array =>
  indexesWhere(entryCount(bill) > 1 ? bill.codes.length : 0, (row) => bill.codes[row] !== 0);

const nameOf = (line: BillLine): string =>
  `${itemOfNode(line.node).customer} ${billingDateOf(line).slice(0, 7)}`.trim();

/** `beside` has the invalid lines of the same files. */
export function issuesIn(lines: readonly BillLine[], beside: Lines): BillIssue[] {
  if (lines.length === 0) return [];
  const flawed = new Set(beside.origin.filter((_, row) => beside.fault.codes[row] !== 0));
  const groups = Map.groupBy(lines, (line) => `${line.origin} ${line.postingTime} ${nameOf(line)}`);
  return Array.from(groups.values(), (own) => ({
    name: nameOf(own[0]),
    time: own[0].postingTime,
    lines: own,
    isWhole: !flawed.has(own[0].origin),
  }));
}

/** Format 1 kept neither a line's mark nor, of a bill that it had seen, the lines that had not changed. */
function format1Issues(lines: Lines, earlier: readonly BillIssue[]): BillIssue[] {
  const kept = Array.from(billRows(lines), (row) => billLineAt(lines, row)).map((line) => ({
    ...line,
    isAdjustment: line.day !== dayOfIso(billingDateOf(line)) || !line.bill.endsWith('#1'),
  }));
  const seen = new Set(earlier.map(({ name }) => name));
  return issuesIn(kept, lines)
    .sort((a, b) => a.time - b.time)
    .map((issue) => {
      const isWhole = issue.isWhole && !seen.has(issue.name);
      seen.add(issue.name);
      return { ...issue, isWhole };
    });
}

/** Every issue of a bill that the ledger has taken, in the order they came. */
export async function knownIssues(history: History, open: OpenPack): Promise<BillIssue[]> {
  const issues: BillIssue[] = [];
  for (const entry of entriesOf(history, 'ledger.import')) {
    if (!entry.detail.origins.some(({ layout }) => layout === BILL.name)) continue;
    const { lines, billed } = (await open(entry)) ?? {};
    if (!lines) continue;
    const taken = billed && Array.from(billRows(billed), (row) => billLineAt(billed, row));
    issues.push(...(taken ? issuesIn(taken, lines) : format1Issues(lines, issues)));
  }
  return issues;
}

const placeOf = (line: BillLine): string => `${chainKeyOf(line)} ${line.bill}`;

const contentOf = ({ lines }: BillIssue): string =>
  JSON.stringify(lines.map((line) => `${placeOf(line)} ${line.increment}`).sort());

export const isSameIssue = (one: BillIssue, other: BillIssue): boolean =>
  one.name === other.name && one.time === other.time && contentOf(one) === contentOf(other);

/** A line as an issue gives it. An issue that drops the line gives it as nothing, and is cited by its first line. */
export interface BillVersion extends BillLine {
  isDropped?: true;
}

function dropped(line: BillLine, { lines: [first] }: BillIssue, cycles: readonly Cycle[]): BillVersion {
  const postingDay = first.day + first.age;
  const offset = cycles.find(({ cycle }) => cycle === line.cycle)?.offsetDays ?? 0;
  const { postingTime, origin } = first;
  const when = { postingTime, age: postingDay - line.day, duePeriod: periodOfDay(postingDay + offset) };
  return { ...line, ...when, increment: 0n, origin, sourceLine: 1, isDropped: true };
}

/** For each line of each bill, what its issues give for it, from the earliest to the one that stands. */
export function versionsOf(issues: readonly BillIssue[], cycles: readonly Cycle[]): BillVersion[][] {
  return [...Map.groupBy(issues, ({ name }) => name).values()].flatMap((ofBill) => {
    const versions = new Map<string, BillVersion[]>();
    for (const issue of ofBill.sort((a, b) => a.time - b.time)) {
      const given = new Map(issue.lines.map((line) => [placeOf(line), line]));
      for (const [place, earlier] of issue.isWhole ? versions : []) {
        const last = earlier[earlier.length - 1];
        // If any issue gave the line no window, so does its end, whichever of them came first.
        const isAdjustment = earlier.every((version) => version.isAdjustment);
        if (!given.has(place) && !last.isDropped) earlier.push(dropped({ ...last, isAdjustment }, issue, cycles));
      }
      for (const [place, line] of given) versions.set(place, [...(versions.get(place) ?? []), line]);
    }
    return [...versions.values()];
  });
}
