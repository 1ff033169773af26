import { oncePer } from '../../once.ts';
import type { Section } from '../findings.ts';
import { findSlips, findSplits } from './figures.ts';
import { findNearMisses } from './near-misses.ts';
import { Suspicions } from './suspicion.ts';

/** Causes are suggestions, so they are worked out when a queue is opened and never stored. */
export const suspicionsOf = oncePer((section: Section): Suspicions => {
  const found = new Suspicions(section.findings.count);
  for (const find of [findSlips, findSplits, findNearMisses]) find(section, found);
  return found;
});
