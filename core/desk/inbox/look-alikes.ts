import { quoted } from '../../base/problem.ts';
import type { RunInput } from '../../recon/runs/run.ts';
import { cameBy, sourceOf, type Morning } from './day-inputs.ts';
import type { Opened } from './pass.ts';
import { expressionOf } from './pattern.ts';
import type { Arrival, Survey, Watch } from './survey.ts';

/** The part of a file that a rule reads, where a file can have several. */
function partRead({ model, plan }: Morning, watch: Watch): string {
  const { sheet, records } = { ...model.bundle.model.sources[sourceOf(plan, watch)], ...watch.rule.options };
  return JSON.stringify([sheet, records]);
}

/** Why a file cannot be taken, if another source's rule fits it too. It would agree with itself, and look clean. */
export function whyAmbiguous(morning: Morning, { watch, name }: Arrival): string | undefined {
  const { plan, watches } = morning;
  const rival = watches.find(
    (other) =>
      other.rule.folder === watch.rule.folder &&
      sourceOf(plan, other) !== sourceOf(plan, watch) &&
      [other, watch].every((one) => !plan.calculation?.inputs.has(sourceOf(plan, one))) &&
      partRead(morning, other) === partRead(morning, watch) &&
      expressionOf(other.rule.match).test(name.normalize('NFC')),
  );
  return (
    rival &&
    `The rule ${quoted(rival.rule.name)} fits this file too, for another side of ${plan.name}. Make one of the two patterns narrower.`
  );
}

const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/**
 * A date's inputs that have left the folder of a rule with new files. Those that are `renamed` are among the new ones,
 * with the same bytes or with their name in another case. The others stay in the run.
 */
export function departed(
  { names }: Survey,
  inputs: readonly RunInput[],
  fresh: readonly Opened[],
): Record<'renamed' | 'others', RunInput[]> {
  const found: Record<'renamed' | 'others', RunInput[]> = { renamed: [], others: [] };
  for (const input of inputs) {
    const heirs = fresh.filter(({ watch }) => cameBy(watch, input));
    if (heirs.length === 0 || names.get(heirs[0].watch.rule.folder)?.includes(input.name)) continue;
    const isRenamed = heirs.some(
      ({ name, file }) => file.sha256 === input.sha256 || folded(name) === folded(input.name),
    );
    found[isRenamed ? 'renamed' : 'others'].push(input);
  }
  return found;
}
