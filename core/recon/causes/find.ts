import { oncePer } from '../../base/once.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { entryReader } from '../../base/tables/entries.ts';
import type { Section } from '../breaks/exceptions.ts';
import { findSlips, findSplits } from './figures.ts';
import { findNearMisses } from './near-misses.ts';
import { findUnequal } from './unequal.ts';
import { Suspicions, type Suspicion } from './suspicion.ts';

function findRemembered({ exceptions: { lastCause } }: Section, found: Suspicions): void {
  const textOf = entryReader(lastCause);
  lastCause.codes.forEach((code, exception) => code > 0 && found.add(JSON.parse(textOf(code)) as Suspicion, exception));
}

/** Causes that the rows show are worked out when a queue is opened. Those of a calculation come with its run. */
export const suspicionsOf = oncePer((section: Section): Suspicions => {
  const found = new Suspicions(section.exceptions.count);
  for (const find of [findRemembered, findSlips, findUnequal, findSplits, findNearMisses]) find(section, found);
  return found;
});

/** The exceptions that are one fault with this one, itself among them. */
export function jointWith(section: Section, exception: number): number[] {
  const [{ list, of: suspected }, { run, count }] = [suspicionsOf(section), section.exceptions];
  if (!list[suspected[exception]]?.isJoint) return [exception];
  return [
    ...indexesWhere(count, (other) => suspected[other] === suspected[exception] && run[other] === run[exception]),
  ];
}
