import { refuseMixedCurrencies } from '../../read/fields/currencies.ts';
import { allInOrder, bytesIn, invalidRowsWarning, loadTable, type Input, type Loaded } from '../../read/fields/load.ts';
import type { TypedPart } from '../../read/fields/type-table.ts';
import { blockFinder } from '../../engine/calendars/blocks.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import { NO_PRICES } from '../../engine/formulas/prices.ts';
import { Place } from '../../base/place.ts';
import type { Plan, SourcePlan } from '../../engine/models/plan-types.ts';
import { ADVICE, quoted, refuse } from '../../base/problem.ts';
import { loadSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { isBlank } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { withRepeats } from './repeats.ts';
import type { Outcome, RunInput } from './run.ts';

export interface SourceInput extends Input {
  source: string;
}

export const storedInputs = (db: Db, inputs: readonly RunInput[]): SourceInput[] =>
  inputs.map((input) => ({ source: input.source, file: loadSource(db, input), options: input.options }));

/** An earlier run's files, each under the name that its source has in this plan. */
export const underCurrentNames = <Input extends { source: string }>(
  { sources }: Plan,
  inputs: readonly Input[],
): Input[] =>
  inputs.map((input) => {
    const heir = sources.get(input.source) ?? sources.values().find(({ formerly }) => formerly?.includes(input.source));
    return { ...input, source: heir?.name ?? input.source };
  });

/** Refuses files that are for no source of the model, or that leave nothing to match. */
export function checkSources(plan: Plan, given: readonly string[]): void {
  for (const source of given) new Place(plan.name).find('source', source, plan.sources);
  const matchers = [...new Set(plan.matchers.map(({ source }) => source.name))];
  const ours = plan.calculation ? [...plan.calculation.inputs.keys()] : [plan.master.name];
  if (plan.calculation && given.includes(plan.master.name)) {
    const cause = `${quoted(plan.master.name)} is calculated, so it takes no file.`;
    refuse({ code: 'run.calculated', cause, remedy: `Give files for ${ours.map(quoted).join(' or ')} instead.` });
  }
  const lacking = [ours, matchers].find((names) => !names.some((name) => given.includes(name)));
  if (!lacking) return;
  refuse({
    code: 'run.noFile',
    cause: `There is no file for ${lacking.map(quoted).join(' or ')}, so there is nothing to match.`,
    remedy: ADVICE.sourceFile,
  });
}

function isFilled(table: Table, field: string): boolean {
  const column = columnOf(table, field);
  for (let row = 0; row < table.rowCount; row++) if (!isBlank(column, row)) return true;
  return false;
}

function matcherWarnings({ master, matchers, calculation }: Plan, tables: ReadonlyMap<string, Table>): string[] {
  return matchers.flatMap(({ name, source, passes }) => {
    const [ours, theirs] = [tables.get(master.name), tables.get(source.name)];
    if (calculation && theirs) return [];
    if (!ours || !theirs) return [`The matcher ${quoted(name)} was skipped, because ${source.name} has no file.`];
    if (ours.rowCount === 0 || theirs.rowCount === 0) return [];
    return passes
      .flatMap(({ rules }) => rules)
      .flatMap((rule) =>
        rule.master.flatMap((field, index) => {
          const other = rule.matcher.at(index);
          if (rule.kind === 'script' || !other || isFilled(ours, field) === isFilled(theirs, other)) return [];
          const [filled, empty] = isFilled(ours, field) ? [master, source] : [source, master];
          return [
            `The key column ${field} is filled in ${filled.name} but not in ${empty.name}, so their rows differ in it.`,
          ];
        }),
      );
  });
}

/** For formulas that are tried outside any workspace. */
export function withoutPrices({ tables, calendars }: Plan): Environment {
  return { tables, blocks: blockFinder(calendars), prices: NO_PRICES };
}

/** Reads one source's files, and works out its formulas. Their compiler is loaded only for a source that has some. */
export async function loadSourceFiles(
  inputs: readonly Input[],
  source: SourcePlan,
  { timezone }: Plan,
  environment: Environment,
  allBytes?: number,
): Promise<Loaded> {
  const spec = { layouts: source.layouts, timezone };
  if (source.formulas.size === 0) return loadTable(inputs, spec, allBytes);
  const { withFormulas } = await import('../../engine/formulas/apply.ts');
  const complete = (part: TypedPart): TypedPart => {
    const { table, warnings } = withFormulas(part.table, source, environment, timezone, part.options);
    return { ...part, table, warnings: [...part.warnings, ...warnings] };
  };
  return loadTable(inputs, spec, allBytes, complete);
}

/** Reads every source's files into its table. */
export async function loadSources(
  plan: Plan,
  inputs: readonly SourceInput[],
  environment: Environment,
): Promise<{ tables: Map<string, Table>; warnings: string[] }> {
  const sources = [...plan.sources.values()].filter(({ name }) => inputs.some(({ source }) => source === name));
  const loaded = await allInOrder(
    sources.map((own) =>
      loadSourceFiles(
        inputs.filter(({ source }) => source === own.name),
        own,
        plan,
        environment,
        bytesIn(inputs),
      ),
    ),
  );
  refuseMixedCurrencies(
    loaded.flatMap(({ files }) => files.flatMap(({ parts }) => parts.flatMap(({ amounts }) => amounts))),
  );
  const screened = await allInOrder(loaded.map(withRepeats));
  const tables = new Map(sources.map(({ name }, index) => [name, screened[index].table]));
  const ofFiles = screened.flatMap(({ table, warnings }) => [...warnings, ...invalidRowsWarning(table)]);
  return { tables, warnings: [...new Set([...ofFiles, ...matcherWarnings(plan, tables)])] };
}

/** Each file of a run, with the number of its data rows. */
export function filesOf(tables: ReadonlyMap<string, Table>, inputs: readonly RunInput[]): Outcome['files'] {
  const counts = new Map<string, number>();
  for (const [source, { origins, originOf }] of tables) {
    const rows = new Int32Array(origins.length);
    if (origins.length === 1) rows[0] = originOf.length;
    else for (let row = 0; row < originOf.length; row++) rows[originOf[row]]++;
    const parts = new Map(origins.map(({ sha256, member }, index) => [`${sha256} ${member}`, { sha256, index }]));
    for (const { sha256, index } of parts.values())
      counts.set(sha256 + source, (counts.get(sha256 + source) ?? 0) + rows[index]);
  }
  return inputs.map(({ source, name, sha256 }) => ({ source, name, sha256, rows: counts.get(sha256 + source) ?? 0 }));
}
