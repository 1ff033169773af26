import { mappingOfField } from '../../engine/models/field-mapping.ts';
import { mapOf } from '../../engine/models/plan-sources.ts';
import type { Rule } from '../../engine/models/plan-types.ts';
import type { Model, ModelBundle } from '../../engine/models/schema.ts';
import { bundleOf, findVersion, type ModelVersion } from '../models/versions.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { RunSummary } from '../runs/run.ts';
import type { Db } from '../../store/workspace.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { RowPair } from './fields.ts';
import type { Check } from './leftovers.ts';
import { valueOf, type Opened } from './opened.ts';
import { SIDES } from './pairs.ts';

/** An entry for a rule's mapping, or for the one that a source's field is read through. */
export type MappingEntry = { from: string; to: string } & ({ mapping: string } | { source: string; field: string });

/** The entry that would make a rule hold. None where the mapping knows both values: `S` is not a spelling of `Buy`. */
function ruleEntry(rule: Rule, master: string, matcher: string): MappingEntry | undefined {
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

/** Whether each side also uses the other's code, as with `BUY` and `SELL`. A mapping would hide every such mistake. */
function isWrongCode({ sides }: Opened, check: Check, rows: RowPair): boolean {
  const { ranks } = sides.ranks(check.master, check.matcher);
  const [ours, theirs] = [ranks.subarray(0, sides.split), ranks.subarray(sides.split)];
  return ours.includes(theirs[rows.matcher]) && theirs.includes(ours[rows.master]);
}

/** Their spelling as one of ours. None for an id, or for a value that our file or a mapping knows as itself. */
function fieldEntry(
  { sides, sources }: Opened,
  check: Check,
  row: number,
  to: string,
  from: string,
): MappingEntry | undefined {
  const { name: source, fields, id } = sources.matcher;
  const { type, mapping = {} } = fields.get(check.matcher) ?? {};
  const isId = check.matcher === id || check.master === sources.master.id;
  if ((type !== 'code' && type !== 'text') || isId || from === '' || to === '') return undefined;
  if (Object.values(mapping).some((meaning) => canonicalCode(meaning) === canonicalCode(from))) return undefined;
  const { ranks } = sides.ranks(check.master, check.matcher);
  const isOurs = ranks.subarray(0, sides.split).includes(ranks[sides.split + row]);
  return isOurs ? undefined : { source, field: check.matcher, from, to };
}

/**
 * The entries that would make all the failing checks of two rows hold; none if there are no such. A plain equality
 * does not expect other spellings, so it gets an entry only where nothing else parts the rows.
 */
export function missingEntries(
  opened: Opened,
  rows: RowPair,
  failing: readonly Check[],
  differences: number,
): MappingEntry[] {
  const entries = failing.flatMap((check) => {
    const [ours, theirs] = SIDES.map((side) => valueOf(opened, side, check[side], rows[side]));
    if (check.rule.kind === 'string_map' && isWrongCode(opened, check, rows)) return [];
    const isSoleSpelling = check.rule.kind === 'exact_match' && differences === 1;
    return (
      (isSoleSpelling ? fieldEntry(opened, check, rows.matcher, ours, theirs) : ruleEntry(check.rule, ours, theirs)) ??
      []
    );
  });
  return entries.length === failing.length ? entries : [];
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
  const model = structuredClone(bundle.model) as Model;
  for (const entry of entries) {
    const { from, to } = entry;
    const mapping = 'mapping' in entry ? entry.mapping : mappingOfField(model, entry.source, entry.field);
    const known = mapOf(model.mappings).get(mapping);
    const taken = Object.entries(known ?? {}).find(([key]) => canonicalCode(key) === canonicalCode(from));
    if (!known || (taken && canonicalCode(taken[1]) !== canonicalCode(to))) {
      const fault = taken ? `maps ${quoted(from)} to ${quoted(taken[1])}` : `has no mapping ${quoted(mapping)}`;
      refuse({
        code: 'results.mapping',
        cause: `Version ${version.version} of ${quoted(version.name)} ${fault}.`,
        remedy: 'Change it in Models.',
      });
    }
    if (!taken) model.mappings = { ...model.mappings, [mapping]: { ...known, [from]: to } };
  }
  return { ...bundle, model };
}
