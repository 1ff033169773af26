import { FLAGS, type Findings, type Section } from './findings.ts';
import { HashIndex } from './hashes.ts';

/** A queue's findings, gathered into breaks. A break is known by its number in `ids`. */
export interface Breaks {
  sections: readonly Section[];
  count: number;
  ids: HashIndex;
  /** For each section, each finding's break; -1 for a candidate, and for a finding that others have replaced. */
  breakOf: Int32Array[];
  /** Each break's section, and the finding that speaks for it: the newest that is not withdrawn. */
  section: Int32Array;
  lead: Int32Array;
  flags: Int32Array;
  figures: Int32Array;
  firstSeen: Int32Array;
  opened: Int32Array;
  changed: Int32Array;
}

const isGone = ({ flags }: Findings, finding: number): boolean => (flags[finding] & FLAGS.withdrawn) !== 0;

function outranks(findings: Findings, one: number, other: number): boolean {
  if (isGone(findings, one) !== isGone(findings, other)) return isGone(findings, other);
  return (findings.day[one] - findings.day[other] || findings.run[one] - findings.run[other]) > 0;
}

export function breaksOf(sections: readonly Section[]): Breaks {
  const most = sections.reduce((count, { findings }) => count + findings.count, 0);
  const ids = new HashIndex(most);
  const [section, lead, flags, figures, firstSeen, opened, changed] = Array.from(
    { length: 7 },
    () => new Int32Array(most),
  );
  const breakOf = sections.map(({ findings }, number) => {
    const owners = new Int32Array(findings.count).fill(-1);
    for (let finding = 0; finding < findings.count; finding++) {
      ids.readAhead(findings, finding);
      if (findings.flags[finding] & FLAGS.candidate) continue;
      const known = ids.size;
      const one = (owners[finding] = ids.add(findings, finding));
      if (one === known || outranks(findings, finding, lead[one])) lead[one] = finding;
      if (one === known || findings.firstSeen[finding] < firstSeen[one]) firstSeen[one] = findings.firstSeen[finding];
      section[one] = number;
    }
    for (let finding = 0; finding < findings.count; finding++) {
      const one = owners[finding];
      if (one < 0) continue;
      const first = lead[one];
      // Open findings add up. Among ended ones, an older is the same trade as it stood before.
      const isEnded = findings.flags[finding] & (FLAGS.withdrawn | FLAGS.cleared);
      if (isEnded && outranks(findings, first, finding)) owners[finding] = -1;
      else figures[one] += findings.figures[finding] + Number(isGone(findings, finding));
      if (finding !== first) continue;
      flags[one] = findings.flags[first];
      opened[one] = findings.opened[first];
      changed[one] = findings.changed[first];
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
