import { ADVICE, refuse } from '../base/problem.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { blankTexts } from '../base/tables/column.ts';
import { tableOfRows, type Table } from '../base/tables/table.ts';
import { canonicalCode } from '../base/values/text.ts';
import { Zone } from '../base/values/zone.ts';
import { invalidRowsWarning } from '../read/fields/load.ts';
import { addUp, type Amounts } from './calculation/amounts.ts';
import { Calculator } from './calculation/calculator.ts';
import { masterColumns } from './calculation/master.ts';
import { periodOfInputs, type Period } from './calculation/period.ts';
import type { Calculation } from './calculation/plan-types.ts';
import { finerOf, rollUp, type CalculatedRow } from './calculation/roll-up.ts';
import type { GivenInput } from './calculation/row-sets.ts';
import { screened, skipTest } from './calculation/screen.ts';
import { emptyDayWarnings, emptyHourWarnings, gapWarnings, unusedWarnings } from './calculation/warnings.ts';
import type { Environment } from './formulas/compile.ts';
import type { Grain } from './grain/schema.ts';
import { Statement } from './matching/grain/statement.ts';
import { EXCLUDED, INVALID } from './matching/result.ts';
import { setAside } from './matching/set-aside.ts';
import type { Plan } from './models/plan-types.ts';
import { withFormulas } from './formulas/apply.ts';

export type CalculatedPlan = Plan & { calculation: Calculation };

export const isCalculated = (plan: Plan): plan is CalculatedPlan => plan.calculation !== undefined;

/** The inputs that have a file, with their rows that count, and each row's status if it is set aside. */
export function givenInputs(
  { calculation, sources }: CalculatedPlan,
  tables: ReadonlyMap<string, Table>,
  environment: Environment,
): (GivenInput & { aside: Uint8Array; warnings: string[] })[] {
  return [...calculation.inputs.values()].flatMap((input) => {
    const [read, source] = [tables.get(input.name), sources.get(input.name)];
    if (!read || !source) return [];
    const table = screened(input, read, environment, calculation.intervalsPerHour);
    const aside = setAside(table, source, undefined);
    const isSkipped = skipTest(input, table, environment);
    for (let row = 0; input.skip && row < aside.length; row++)
      if ((aside[row] === 0 || aside[row] === INVALID) && isSkipped(row)) aside[row] = EXCLUDED;
    const rows = indexesWhere(aside.length, (row) => aside[row] === 0 || aside[row] === INVALID);
    const rowsThatAre = (status: number): Int32Array =>
      indexesWhere(aside.lastIndexOf(status) + 1, (row) => aside[row] === status);
    const failed = rowsThatAre(INVALID).filter((row) => read.faults.codes[row] === 0);
    const skipped = rowsThatAre(EXCLUDED).length;
    const ofSkipped = skipped > 0 ? [`The model's "skip" leaves out ${skipped} of the rows of ${input.name}.`] : [];
    return [{ input, table, rows, aside, warnings: [...invalidRowsWarning(tableOfRows(table, failed)), ...ofSkipped] }];
  });
}

export interface Calculated {
  period: Period;
  amounts: Amounts;
  /** The inputs' tables, in which a row that fails a check is invalid. */
  inputs: Map<string, Table>;
  /** For each input's rows, 0 if it is in a charge, and else its status. */
  uses: Map<string, Uint8Array>;
  warnings: string[];
}

/** Works out the charges of a period, or else of the inputs' own days, at a grain that can give `finest`. */
export function calculate(
  plan: CalculatedPlan,
  tables: ReadonlyMap<string, Table>,
  environment: Environment,
  { period: asked, finest }: { period?: Period; finest: Grain },
): Calculated {
  const given = givenInputs(plan, tables, environment);
  const period =
    asked ??
    periodOfInputs(given) ??
    refuse({ code: 'calculation.period', cause: 'No row of the files has a day to calculate.', remedy: ADVICE.period });
  const calculator = new Calculator(plan.calculation, given, { environment, timezone: plan.timezone, period });
  const amounts = addUp(calculator, finerOf(finest, plan.calculation.round));
  const usesOf = (name: string, aside: Uint8Array): Uint8Array => {
    const isUsed = amounts.used.get(name);
    const uses = aside.slice();
    for (let row = 0; row < uses.length; row++) if (!isUsed?.[row]) uses[row] ||= EXCLUDED;
    return uses;
  };
  return {
    period,
    amounts,
    inputs: new Map(given.map(({ input, table }) => [input.name, table])),
    uses: new Map(given.map(({ input, aside }) => [input.name, usesOf(input.name, aside)])),
    warnings: [
      ...given.flatMap((one) => [
        ...one.warnings,
        // A deal has its own term, and nothing is lacking outside it.
        ...(one.input.name === plan.calculation.netting?.input ? [] : emptyDayWarnings(one, period)),
        ...emptyHourWarnings(one, period, new Zone(plan.timezone)),
        ...unusedWarnings(one, amounts, period),
      ]),
      ...calculator.warnings,
      ...gapWarnings(amounts),
    ],
  };
}

/** Calculated rows as a table, with the master's own formulas. They are cited as the lines of a file with a header. */
export function masterTable(
  { calculation, master, timezone }: CalculatedPlan,
  rows: readonly CalculatedRow[],
  environment: Environment,
): Table {
  const name = `${master.name} (calculated).csv`;
  const headers = [...master.fields.keys()].map((field): [string, string] => [field, field]);
  const table: Table = {
    rowCount: rows.length,
    columns: masterColumns(rows, calculation, master.fields.values()),
    origins: [{ name, sha256: '', member: '', format: 'delimited', layout: '', headers, decimalMark: '.' }],
    originOf: new Uint16Array(rows.length),
    lines: Int32Array.from(rows, (_, row) => row + 2),
    faults: blankTexts(rows.length),
  };
  return master.formulas.size > 0 ? withFormulas(table, master, environment, timezone).table : table;
}

/** The master's rows for a run: at the statement's grain, for its days, if the model compares so. */
export function calculateMaster(
  plan: CalculatedPlan,
  tables: ReadonlyMap<string, Table>,
  environment: Environment,
  asked: Period | undefined,
): Calculated & { master: Table } {
  const { keys, round, output } = plan.calculation;
  const [{ grain, source, compare }] = plan.matchers;
  const table = tables.get(source.name);
  const statement =
    grain && table && new Statement(table, setAside(table, source, undefined), grain, compare[0].matcher, asked);
  const finest = statement ? statement.finest : output.by;
  const calculated = calculate(plan, tables, environment, { period: asked ?? statement?.days, finest });
  const lineOf = (own: readonly string[]): string =>
    (grain?.line ?? []).map((field) => canonicalCode(own[keys.indexOf(field)])).join('\n');
  const rows = rollUp(calculated.amounts, (own, day) => statement?.grainOf(lineOf(own), day) ?? finest, round);
  return { ...calculated, master: masterTable(plan, rows, environment) };
}
