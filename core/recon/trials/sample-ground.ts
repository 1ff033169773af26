import { Place } from '../../base/place.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { tableOfRows, type Table } from '../../base/tables/table.ts';
import { EASTERN } from '../../base/values/zone.ts';
import { blockFinder } from '../../engine/calendars/blocks.ts';
import { planCalendars } from '../../engine/calendars/calendars.ts';
import { withFormulas } from '../../engine/formulas/apply.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import { planLookupTable } from '../../engine/formulas/lookup-tables.ts';
import { mapOf, planSource } from '../../engine/models/plan-sources.ts';
import type { Plan, SourcePlan } from '../../engine/models/plan-types.ts';
import { comparedFields } from '../../engine/models/plan-comparisons.ts';
import { parseModel } from '../../engine/models/plan.ts';
import type { Model, ModelJson } from '../../engine/models/schema.ts';
import { StoredPrices } from '../../prices/standing/stored-prices.ts';
import { loadTable, type Input } from '../../read/fields/load.ts';
import type { TypedPart } from '../../read/fields/type-table.ts';
import type { Db } from '../../store/workspace.ts';

/** A file to take sample rows from. It is opened only if it is not in memory under its `key`. */
export interface SampleFile {
  source: string;
  key: string;
  open: () => Input | Promise<Input>;
}

export const SAMPLED_MODEL = 'The model';
const READINGS_KEPT = 6;
const MS_KEPT = 60_000;

/** Files are read once for all the keys of a formula, and let go when the typing stops. */
const readings = new Map<string, Promise<TypedPart[]>>();
const forgetting = setTimeout(() => readings.clear(), MS_KEPT).unref();

/** A draft, of which only the parts that a formula needs are checked, so that a fault elsewhere hides no value. */
export class SampleGround {
  readonly model: Model;
  readonly timezone: string;
  readonly environment: Environment & Pick<Plan, 'tables'>;
  readonly root = new Place(SAMPLED_MODEL);
  readonly #files: readonly SampleFile[];

  constructor(db: Db, draft: ModelJson, files: readonly SampleFile[]) {
    const passes = [{ rules: [{ function: 'exact_match' }] }];
    const matchers = draft.matchers.map(({ source, compare }) => ({
      source,
      passes,
      compare: compare?.filter(({ master, matcher }) => master && matcher !== ''),
    }));
    const model = (this.model = parseModel({ ...draft, matchers, calculation: undefined }, SAMPLED_MODEL));
    const timezone = (this.timezone = model.timezone ?? EASTERN);
    this.#files = files;
    this.environment = {
      tables: new Map(
        [...mapOf(model.tables)].map(([name, table]) => [name, planLookupTable(table, this.root.at('tables', name))]),
      ),
      blocks: blockFinder(planCalendars(model, this.root)),
      prices: new StoredPrices(db, { iso: draft.calculation?.iso, timezone }).prices,
    };
  }

  source(name: string): SourcePlan {
    return planSource(name, comparedFields(name, this.model), this.model, this.environment.tables, this.root);
  }

  /** The source's files as they are read, before any formula. */
  async parts({ name, formerly, layouts }: SourcePlan): Promise<TypedPart[]> {
    const files = this.#files.filter(({ source }) => source === name || formerly?.includes(source));
    if (files.length === 0) return [];
    const spec = { layouts, timezone: this.timezone };
    const key = JSON.stringify([files, spec], (option, value: unknown) =>
      option === 'formula' ? value !== undefined : value,
    );
    const read = async (): Promise<TypedPart[]> =>
      (await loadTable(await Promise.all(files.map(async ({ open }) => open())), spec)).files.flatMap(
        ({ parts }) => parts,
      );
    const parts = readings.get(key) ?? read();
    readings.delete(key);
    readings.set(key, parts);
    for (const oldest of readings.keys()) if (readings.size > READINGS_KEPT) readings.delete(oldest);
    forgetting.refresh();
    return parts;
  }

  /** Some rows of a part, with their formula fields. */
  completed(source: SourcePlan, { table, options }: TypedPart, takes: (row: number) => boolean): Table {
    const rows = tableOfRows(table, indexesWhere(table.rowCount, takes));
    return withFormulas(rows, source, this.environment, this.timezone, options).table;
  }
}
