import { indexesWhere } from '../../base/tables/arrays.ts';
import { joinTables } from '../../base/tables/table.ts';
import { isoDate } from '../../base/values/days.ts';
import { Calculator } from '../../engine/calculation/calculator.ts';
import { daysOf, periodOfInputs } from '../../engine/calculation/period.ts';
import { planCalculation } from '../../engine/calculation/plan.ts';
import type { Calculation } from '../../engine/calculation/plan-types.ts';
import type { GivenInput } from '../../engine/calculation/row-sets.ts';
import { calculationSchema } from '../../engine/calculation/schema.ts';
import { screened, skipTest } from '../../engine/calculation/screen.ts';
import { partsOf } from '../../engine/formulas/expression.ts';
import type { ModelJson } from '../../engine/models/schema.ts';
import { placeOf } from '../../read/fields/load.ts';
import type { SampleGround } from './sample-ground.ts';
import { outcomeOf } from './sample-rows.ts';
import type { FormulaSite, Sampled, SampleRow } from './sample-types.ts';

type HourSite = Extract<FormulaSite, { kind: 'hour' }>;
type Written = NonNullable<ModelJson['calculation']>;

const MOST_TERMS_TRIED = 500;

/** The calculation up to the site's determinant, with one charge whose price is the formula. */
function narrowed(written: Written, { determinant, part }: HourSite, price: string): unknown {
  const all = Object.entries(written.determinants);
  const place = all.findIndex(([name]) => name === determinant);
  const own = all[place]?.[1] ?? [];
  const parts = part === undefined ? own : [{ ...own[part], quantity: '1' }];
  const keys = Object.fromEntries(written.keys.map((key) => [key, '1']));
  return {
    ...written,
    determinants: Object.fromEntries([...all.slice(0, place), [determinant, parts]]),
    charges: [{ name: 'sample', keys, determinant, price }],
  };
}

/** Every input's rows of one day: the first in the period on which the site's own inputs have any. */
async function oneDay(
  ground: SampleGround,
  calculation: Calculation,
  { sources }: HourSite,
): Promise<{ day: number; given: GivenInput[] } | undefined> {
  const reading = Array.from(calculation.inputs.values(), async (input) => {
    const source = ground.source(input.name);
    const isDated = source.formulas
      .values()
      .every((late) => late.every(({ field }) => ![input.day, input.lastDay].includes(field.name)));
    return (await ground.parts(source)).map((part) => ({
      input,
      source,
      part,
      table: isDated ? part.table : ground.completed(source, part, () => true),
    }));
  });
  const read = (await Promise.all(reading)).flat();
  const [period, own] = [read, read.filter(({ input }) => sources.includes(input.name))].map(periodOfInputs);
  if (!period || !own) return undefined;
  const day = Math.max(period.from, own.from);
  const given = Array.from(
    Map.groupBy(read, ({ input }) => input),
    ([input, parts]): GivenInput => {
      const tables = parts.map(({ source, part, table }) => {
        const { first, last } = daysOf(input, table);
        return ground.completed(source, part, (row) => first[row] <= day && day <= last[row]);
      });
      const table = screened(input, joinTables(tables), ground.environment, calculation.intervalsPerHour);
      const isSkipped = skipTest(input, table, ground.environment);
      return { input, table, rows: indexesWhere(table.rowCount, (row) => !isSkipped(row)) };
    },
  );
  return { day, given };
}

/** A quantity or a price, hour by hour. */
export async function sampleHours(
  ground: SampleGround,
  written: Written,
  site: HourSite,
  formula: string,
): Promise<Sampled> {
  const { model, environment, timezone, root } = ground;
  const parsed = calculationSchema.safeParse(narrowed(written, site, formula));
  const json = parsed.data ?? root.at('calculation', ...parsed.error.issues[0].path).refuse('this is needed.');
  const sources = new Map([model.master, ...Object.keys(json.inputs)].map((name) => [name, ground.source(name)]));
  const master = root.find('source', model.master, sources);
  const calculation = planCalculation(json, { master, sources, tables: environment.tables }, root.at('calculation'));
  const found = await oneDay(ground, calculation, site);
  if (!found) return { names: [], isNumber: true, rows: [] };

  const period = { from: found.day, to: found.day };
  const all = new Calculator(calculation, found.given, { environment, timezone, period })
    .termsOf(site.determinant)
    .filter(({ rowSet }) => rowSet.kind === 'given');
  const named = new Map(
    all
      .flatMap(({ part }) => partsOf(part.pricings[0].price))
      .flatMap((one) => (one.kind === 'name' ? [[one.name, one.type] as const] : [])),
  );
  const isPrice = site.part === undefined;
  const rows = all.flatMap((terms) => {
    const { term, part, scope, rowSet } = terms;
    const { price } = part.pricings[0];
    const valueOf = terms.number(price);
    const own = new Set(partsOf(price).flatMap((one) => (one.kind === 'name' ? one.name : [])));
    const tried: SampleRow[] = [];
    terms.walk(() => {
      if (tried.length >= MOST_TERMS_TRIED || rowSet.table.faults.codes[term.row] !== 0) return;
      const cells = Array.from(named, ([name, type]) =>
        own.has(name) ? outcomeOf(scope.reader(name).read(), type).value : '',
      );
      tried.push({
        place: `${placeOf(rowSet.table, term.row)} · ${isoDate(term.day)} HE ${term.hour}${term.interval ? `, interval ${term.interval}` : ''}`,
        cells: isPrice ? [outcomeOf(term.quantity, 'number').value, ...cells] : cells,
        ...outcomeOf(valueOf(), 'number'),
      });
    });
    return tried;
  });
  const names = Array.from(named, ([name, type]) => ({ name, isNumber: type === 'number' }));
  return { names: isPrice ? [{ name: site.determinant, isNumber: true }, ...names] : names, isNumber: true, rows };
}
