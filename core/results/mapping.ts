import type { Rule } from '../models/plan-types.ts';
import type { ModelBundle } from '../models/schema.ts';
import { bundleOf, findVersion, type ModelVersion } from '../models/versions.ts';
import { quoted, refuse } from '../problem.ts';
import type { RunSummary } from '../runs/run.ts';
import type { Db } from '../store/workspace.ts';
import { canonicalCode } from '../values/text.ts';

/** An entry for the mapping of a `string_map` rule. */
export interface MappingEntry {
  mapping: string;
  from: string;
  to: string;
}

/** The entry that would make a rule hold. None where the mapping knows both values: `S` is not a spelling of `Buy`. */
export function missingEntry(rule: Rule, master: string, matcher: string): MappingEntry | undefined {
  if (rule.kind !== 'string_map' || rule.json.mapping === undefined || master === '' || matcher === '')
    return undefined;
  const entries = Object.entries(rule.mapping);
  const meaningOf = (text: string): string | undefined =>
    (
      entries.find(([from]) => canonicalCode(from) === canonicalCode(text)) ??
      entries.find(([, to]) => canonicalCode(to) === canonicalCode(text))
    )?.[1];
  const [ours, theirs] = [meaningOf(master), meaningOf(matcher)];
  if (theirs === undefined) return { mapping: rule.json.mapping, from: matcher, to: ours ?? master };
  return ours === undefined ? { mapping: rule.json.mapping, from: master, to: theirs } : undefined;
}

/** The version to build on: the run's own, unless a later one has been saved, whose changes must not be lost. */
export function latestVersion(db: Db, { model, modelVersion }: RunSummary): ModelVersion {
  const saved = findVersion(db, model);
  return modelVersion !== null && modelVersion > saved.version ? findVersion(db, model, modelVersion) : saved;
}

/** A run's model with more entries in its mappings, ready to be saved. */
export function withEntries(db: Db, run: RunSummary, entries: readonly MappingEntry[]): ModelBundle {
  const version = latestVersion(db, run);
  const bundle = bundleOf(db, version);
  const mappings = new Map(Object.entries(bundle.model.mappings ?? {}));
  for (const { mapping, from, to } of entries) {
    const known = mappings.get(mapping);
    const taken = Object.entries(known ?? {}).find(([key]) => canonicalCode(key) === canonicalCode(from));
    if (!known || (taken && canonicalCode(taken[1]) !== canonicalCode(to))) {
      const fault = taken ? `maps ${quoted(from)} to ${quoted(taken[1])}` : `has no mapping ${quoted(mapping)}`;
      refuse({
        code: 'results.mapping',
        cause: `Version ${version.version} of ${quoted(version.name)} ${fault}.`,
        remedy: 'Change it in Models.',
      });
    }
    if (!taken) mappings.set(mapping, { ...known, [from]: to });
  }
  return { ...bundle, model: { ...bundle.model, mappings: Object.fromEntries(mappings) } };
}
