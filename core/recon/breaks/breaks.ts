import { gathered, indexesWhere, joined, scattered } from '../../base/tables/arrays.ts';
import { FLAGS, type Exceptions, type Section } from './exceptions.ts';
import { firstEqualHashes, HashIndex } from './hash-index.ts';
import { hashesAt, type Hashes } from './hashes.ts';

/** A queue's exceptions, gathered into breaks. A break is known by its number in `ids`. */
export interface Breaks {
  sections: readonly Section[];
  count: number;
  ids: HashIndex;
  /** For each section, each exception's break; -1 for a candidate, and for an exception that others have replaced. */
  breakOf: Int32Array[];
  /** Each break's section, and the exception that speaks for it: the newest that is not withdrawn. */
  section: Int32Array;
  lead: Int32Array;
  flags: Int32Array;
  figures: Int32Array;
  firstSeen: Int32Array;
  opened: Int32Array;
  changed: Int32Array;
}

const isGone = ({ flags }: Exceptions, exception: number): boolean => (flags[exception] & FLAGS.withdrawn) !== 0;

function outranks(exceptions: Exceptions, one: number, other: number): boolean {
  if (isGone(exceptions, one) !== isGone(exceptions, other)) return isGone(exceptions, other);
  return (exceptions.day[one] - exceptions.day[other] || exceptions.run[one] - exceptions.run[other]) > 0;
}

/** Turns the first equal of each item into its number among the distinct ones. Gives the first item of each number. */
function numberInOrder(firsts: Int32Array): Int32Array {
  const distinct = new Int32Array(firsts.length);
  let count = 0;
  for (let at = 0; at < firsts.length; at++) {
    if (firsts[at] === at) distinct[(firsts[at] = count++)] = at;
    else firsts[at] = firsts[firsts[at]];
  }
  return distinct.subarray(0, count);
}

/** Numbers the breaks by their ids, in the order in which they are met. */
function numberBreaks(sections: readonly Section[]): Pick<Breaks, 'ids' | 'breakOf'> {
  const isCandidate = (flags: Int32Array, exception: number): boolean => (flags[exception] & FLAGS.candidate) !== 0;
  const shown = sections.map(({ exceptions: { count, flags } }) =>
    indexesWhere(count, (at) => !isCandidate(flags, at)),
  );
  const words = (name: keyof Hashes): Int32Array =>
    sections.length === 0
      ? new Int32Array(0)
      : joined(sections.map(({ exceptions }, at) => gathered(exceptions[name], shown[at])));
  const all = { high: words('high'), low: words('low') };
  const numbers = firstEqualHashes(all);
  const distinct = numberInOrder(numbers);
  let start = 0;
  return {
    ids: new HashIndex(distinct.length === numbers.length ? all : hashesAt(all, distinct)),
    breakOf: sections.map(({ exceptions: { count } }, at) =>
      scattered(numbers.subarray(start, (start += shown[at].length)), shown[at], count),
    ),
  };
}

/** `known` breaks have been met in earlier sections. Gives how many have after this one. */
function findLeads(breaks: Breaks, number: number, known: number): number {
  const { lead, firstSeen, section } = breaks;
  const [{ exceptions }, owners] = [breaks.sections[number], breaks.breakOf[number]];
  for (let exception = 0; exception < owners.length; exception++) {
    const one = owners[exception];
    if (one < 0) continue;
    const isFirst = one === known;
    if (isFirst) known++;
    if (isFirst || outranks(exceptions, exception, lead[one])) lead[one] = exception;
    if (isFirst || exceptions.firstSeen[exception] < firstSeen[one]) firstSeen[one] = exceptions.firstSeen[exception];
    // Memory that is never written costs nothing.
    if (number > 0) section[one] = number;
  }
  return known;
}

function addUp({ lead, figures, flags, opened, changed }: Breaks, exceptions: Exceptions, owners: Int32Array): void {
  for (let exception = 0; exception < owners.length; exception++) {
    const one = owners[exception];
    if (one < 0) continue;
    const first = lead[one];
    // Open exceptions add up. Among ended ones, an older is the same trade as it stood before.
    const isEnded = exceptions.flags[exception] & (FLAGS.withdrawn | FLAGS.cleared);
    if (isEnded && outranks(exceptions, first, exception)) owners[exception] = -1;
    else figures[one] += exceptions.figures[exception] + Number(isGone(exceptions, exception));
    if (exception !== first) continue;
    flags[one] = exceptions.flags[first];
    opened[one] = exceptions.opened[first];
    changed[one] = exceptions.changed[first];
  }
}

export function breaksOf(sections: readonly Section[]): Breaks {
  const { ids, breakOf } = numberBreaks(sections);
  const [section, lead, flags, figures, firstSeen, opened, changed] = Array.from(
    { length: 7 },
    () => new Int32Array(ids.size),
  );
  const breaks = { sections, count: ids.size, ids, breakOf, section, lead, flags, figures, firstSeen, opened, changed };
  let known = 0;
  for (const [number, { exceptions }] of sections.entries()) {
    known = findLeads(breaks, number, known);
    addUp(breaks, exceptions, breakOf[number]);
  }
  return breaks;
}
