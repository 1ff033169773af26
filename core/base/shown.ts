import { hash } from 'node:crypto';
import * as z from 'zod';
import { refuse } from './problem.ts';

/** A preview stamps its figures. The command that commits works them out again, and goes on only if they are those. */

/** A preview's stamp, as input. A caller that was shown nothing gives none. */
export const stamp = z.string().optional();

/** `basis` is whatever else must stay as it was, such as the ids behind a count. */
export const stamped = <Figures extends object>(figures: Figures, basis?: unknown): Figures & { stamp: string } => ({
  ...figures,
  stamp: hash('sha256', JSON.stringify([figures, basis])),
});

export function requireShown(shown: string | undefined, current: { stamp: string }): void {
  if (shown === undefined || shown === current.stamp) return;
  refuse({
    code: 'figures.moved',
    cause: 'The figures changed after they were shown, so nothing was done.',
    remedy: 'Look at the new figures, then confirm again.',
  });
}
