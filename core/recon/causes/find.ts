import { oncePer } from '../../base/once.ts';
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

/** Causes are suggestions, so those of open breaks are worked out when a queue is opened, and never stored. */
export const suspicionsOf = oncePer((section: Section): Suspicions => {
  const found = new Suspicions(section.exceptions.count);
  for (const find of [findRemembered, findSlips, findUnequal, findSplits, findNearMisses]) find(section, found);
  return found;
});
