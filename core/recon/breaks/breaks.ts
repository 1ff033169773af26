import { indexesWhere } from '../../base/tables/arrays.ts';
import { FLAGS, type Exceptions, type Section } from './exceptions.ts';
import { HashIndex } from './hashes.ts';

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

export function breaksOf(sections: readonly Section[]): Breaks {
  const most = sections.reduce((count, { exceptions }) => count + exceptions.count, 0);
  const ids = new HashIndex(most);
  const [section, lead, flags, figures, firstSeen, opened, changed] = Array.from(
    { length: 7 },
    () => new Int32Array(most),
  );
  const breakOf = sections.map(({ exceptions }, number) => {
    const owners = new Int32Array(exceptions.count).fill(-1);
    const shown = indexesWhere(exceptions.count, (exception) => !(exceptions.flags[exception] & FLAGS.candidate));
    let known = ids.size;
    const numbers = ids.addRows(exceptions, shown);
    for (let at = 0; at < shown.length; at++) {
      const exception = shown[at];
      const one = (owners[exception] = numbers[at]);
      const isFirst = one === known;
      if (isFirst) known++;
      if (isFirst || outranks(exceptions, exception, lead[one])) lead[one] = exception;
      if (isFirst || exceptions.firstSeen[exception] < firstSeen[one]) firstSeen[one] = exceptions.firstSeen[exception];
      section[one] = number;
    }
    for (let exception = 0; exception < exceptions.count; exception++) {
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
    return owners;
  });
  const used = (numbers: Int32Array): Int32Array => numbers.subarray(0, ids.size);
  return {
    sections,
    count: ids.size,
    ids,
    breakOf,
    section: used(section),
    lead: used(lead),
    flags: used(flags),
    figures: used(figures),
    firstSeen: used(firstSeen),
    opened: used(opened),
    changed: used(changed),
  };
}
