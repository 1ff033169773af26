import { compressFiles } from '../../base/files/source-file.ts';
import { ADVICE, quoted, refuse } from '../../base/problem.ts';
import { Place } from '../../base/place.ts';
import type { Table } from '../../base/tables/table.ts';
import { isoDate } from '../../base/values/days.ts';
import { ZERO } from '../../base/values/fraction.ts';
import { fixedText } from '../../base/values/units.ts';
import { withPlan } from '../../engine/bundle.ts';
import { calculate, masterTable, type CalculatedPlan } from '../../engine/calculate.ts';
import { periodOfText } from '../../engine/calculation/period.ts';
import { finerOf, rollUp } from '../../engine/calculation/roll-up.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import type { Grain } from '../../engine/grain/schema.ts';
import { allInOrder } from '../../read/fields/load.ts';
import type { WriteContext } from '../../store/command.ts';
import { saveSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { chooseModel, settleVersion, type RunOrder, madeFrom } from '../runs/order.ts';
import { environmentOf } from '../runs/environment.ts';
import { filesOf, loadSources, storedInputs, underCurrentNames, type SourceInput } from '../runs/sources.ts';
import { calculatedPlan, planOfRecipe, writeCalculated } from './output.ts';
import { CALCULATION_PACK, loadCalculation, saveCalculation, type StoredCalculation } from './store.ts';
import type { CalculatedTables, CalculationOutcome, CalculationRecipe, CalculationSummary } from './store.ts';
import { filledWith } from '../../engine/calculation/master.ts';

export interface CalculationOrder extends Pick<RunOrder, 'model' | 'version' | 'files' | 'period' | 'whatIf' | 'out'> {
  by?: Grain;
  /** A stored calculation whose files are read too, and whose period holds unless another is given. */
  again?: number;
}

export interface WorkedOut extends CalculatedTables {
  /** The inputs' rows. */
  tables: Map<string, Table>;
  figures: Pick<CalculationOutcome, 'from' | 'to' | 'by' | 'rows' | 'total' | 'gaps'>;
  warnings: string[];
}

/** From files to tables. It stores nothing. */
export async function workOut(
  plan: CalculatedPlan,
  inputs: readonly SourceInput[],
  environment: Environment,
  { period: text, by = plan.calculation.output.by }: Pick<CalculationOrder, 'period' | 'by'>,
  onRead?: () => void,
): Promise<WorkedOut> {
  const asked = periodOfText(text);
  // With no matchers, none is said to lack a file.
  const read = await loadSources({ ...plan, matchers: [] }, inputs, environment);
  onRead?.();
  const calculated = calculate(plan, read.tables, environment, { period: asked, finest: finerOf(by, 'day') });
  const { amounts, period } = calculated;
  const at = (grain: Grain) => rollUp(amounts, () => grain, plan.calculation.round);
  const rows = at(by);
  const gaps = rows.filter(({ amount }) => !amount).length;
  const total = at('month').reduce((sum, { amount }) => sum.plus(amount ?? ZERO), ZERO);
  return {
    tables: calculated.inputs,
    rows: masterTable(plan, rows, environment),
    daily: masterTable(plan, by === 'day' ? rows : at('day'), environment),
    figures: {
      from: isoDate(period.from),
      to: isoDate(period.to),
      by,
      rows: rows.length,
      total: gaps > 0 ? null : fixedText(total.units(2), 2),
      gaps,
    },
    warnings: [...read.warnings, ...calculated.warnings],
  };
}

/** A stored calculation, from its own files and pinned prices. */
export async function workOutAgain(
  db: Db,
  { recipe }: StoredCalculation,
  by: Grain,
): Promise<WorkedOut & Pick<ReturnType<typeof environmentOf>, 'quotes'>> {
  const plan = planOfRecipe(recipe);
  const environment = environmentOf(db, plan, recipe.pins?.entry ?? 0);
  const worked = await workOut(plan, storedInputs(db, recipe.inputs), environment, { period: recipe.period, by });
  return { ...worked, quotes: environment.quotes };
}

function checkInputs({ name, calculation: { inputs } }: CalculatedPlan, files: readonly { source: string }[]): void {
  for (const { source } of files) new Place(name).find('input', source, inputs);
  if (files.length > 0) return;
  const cause = `There is no file for ${[...inputs.keys()].map(quoted).join(' or ')}, so there is nothing to calculate.`;
  refuse({ code: 'run.noFile', cause, remedy: ADVICE.sourceFile });
}

/** Works out a model's charges with no statement in hand, and stores them with all that they were made from. */
export async function calculateCharges(context: WriteContext, order: CalculationOrder): Promise<CalculationSummary> {
  const { workspace, files, progress } = context;
  const earlier = order.again === undefined ? undefined : await loadCalculation(workspace.db, order.again);
  const request = { ...order, period: order.period ?? earlier?.recipe.period, by: order.by ?? earlier?.summary.by };
  const chosen = await chooseModel(context, request);
  return withPlan(chosen.bundle, request.model, async (anyPlan, scripts) => {
    const plan = calculatedPlan(anyPlan);
    const kept = underCurrentNames(plan, storedInputs(workspace.db, earlier?.recipe.inputs ?? []));
    checkInputs(plan, [...kept, ...request.files]);
    if (!filledWith(plan.calculation, 'day'))
      new Place(plan.name)
        .at('calculation', 'fills')
        .refuse('one field must take the "day", since a calculation is kept by day.');
    progress('Reading files', 0);
    const given = await allInOrder(
      request.files.map(async ({ path, ...rest }) => ({
        ...rest,
        file: await files.read(path, { compressesLater: true }),
      })),
    );
    const inputs = [...kept, ...given];
    progress('Calculating', 0.2);
    const environment = environmentOf(workspace.db, plan);
    let compressing: Promise<void> | undefined;
    const compress = (): void => void (compressing = compressFiles(inputs.map(({ file }) => file)));
    const { tables, rows, daily, figures, warnings } = await workOut(
      plan,
      inputs,
      environment,
      request,
      request.whatIf ? undefined : compress,
    );
    if (request.out !== undefined) await writeCalculated(files, request.out, plan, rows, figures.by);
    const recipe: CalculationRecipe = {
      bundle: chosen.bundle,
      ...madeFrom(scripts, inputs),
      pins: environment.pins(),
      period: request.period,
    };
    const outcome = { model: plan.name, ...figures, files: filesOf(tables, recipe.inputs), warnings };
    if (request.whatIf) return { calculation: null, modelVersion: chosen.version?.version ?? null, ...outcome };
    progress('Storing', 0.9);
    const [packed] = await Promise.all([CALCULATION_PACK.pack({ rows, daily }), compressing]);
    return context.change((change) => {
      const [modelVersion, obstacle] = settleVersion(change, chosen, false);
      if (obstacle) {
        warnings.push(`This calculation is what-if and is not stored, because ${obstacle}.`);
        return { calculation: null, modelVersion, ...outcome };
      }
      for (const { file } of inputs) saveSource(change.db, file);
      const calculation = saveCalculation(change, { modelVersion, ...outcome }, recipe, packed);
      return { calculation, modelVersion, ...outcome };
    });
  });
}
