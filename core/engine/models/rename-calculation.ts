import { quoted } from '../../base/problem.ts';
import { NETTING_INPUT_FIELDS } from '../calculation/netting.ts';
import { nameInFormula } from '../formulas/rewrite.ts';
import { cannotRename, inFormula, rekeyed, type Renaming } from './renaming.ts';
import type { ModelJson } from './schema.ts';

type CalculationText = NonNullable<ModelJson['calculation']>;

const TIME_KEYS = ['day', 'lastDay', 'hour', 'interval', 'piece', 'block', 'calendar'] as const;

/** A charge's formulas are read for the rows of every part of its determinant, so those must all have the new name. */
function renameInCharges(
  calculation: CalculationText,
  family: readonly string[],
  master: string,
  renaming: Renaming,
): void {
  const keyOf = (key: string): string => (key === renaming.from && family.includes(master) ? renaming.to : key);
  for (const charge of calculation.charges) {
    const inputs = (calculation.determinants[charge.determinant] ?? []).map(({ input }) => input);
    const [own, stranger] = [true, false].map((isOwn) => inputs.find((input) => family.includes(input) === isOwn));
    const rewritten = (formula: string | number): string | number => {
      const text = own === undefined ? formula : inFormula(formula, renaming);
      if (text === formula || stranger === undefined) return text;
      return cannotRename(
        `The charge ${quoted(charge.name)} reads ${quoted(renaming.from)} from both ${own} and ${stranger}.`,
        'Give each a charge of its own first.',
      );
    };
    charge.price = rewritten(charge.price);
    const written = new Map(Object.entries(charge.keys ?? {}));
    // A key that is left out is the row's field of that name, which the two may cease to share.
    const keys = calculation.keys.flatMap((key) => {
      const formula = rewritten(written.get(key) ?? nameInFormula(key));
      return written.has(key) || formula !== nameInFormula(keyOf(key)) ? [[keyOf(key), formula] as const] : [];
    });
    if (keys.length > 0) charge.keys = Object.fromEntries(keys);
  }
  calculation.keys = calculation.keys.map(keyOf);
  calculation.fills = rekeyed(calculation.fills, keyOf);
  if (calculation.output) calculation.output.columns &&= calculation.output.columns.map(keyOf);
}

/** `family` is the sources whose field is renamed. */
export function renameFieldInCalculation(
  { calculation, master, matchers }: ModelJson,
  family: readonly string[],
  renaming: Renaming,
): void {
  if (!calculation) return;
  const named = (field: string): string => (field === renaming.from ? renaming.to : field);
  for (const [name, input] of Object.entries(calculation.inputs)) {
    const { follows } = input;
    if (follows?.where && family.includes(follows.input)) follows.where = inFormula(follows.where, renaming);
    if (!family.includes(name)) continue;
    for (const key of TIME_KEYS) input[key] &&= named(input[key]);
    input.skip &&= inFormula(input.skip, renaming);
    input.keys &&= input.keys.map(named);
    for (const check of input.checks ?? []) check.holds = inFormula(check.holds, renaming);
  }
  for (const part of Object.values(calculation.determinants).flat()) {
    if (!family.includes(part.input)) continue;
    for (const key of ['where', 'node'] as const) part[key] &&= inFormula(part[key], renaming);
    part.quantity = inFormula(part.quantity, renaming);
  }
  renameInCharges(calculation, family, master, renaming);
  const { netting } = calculation;
  if (!netting) return;
  if (family.includes(master)) netting.side = named(netting.side);
  if (family.includes(matchers[0].source)) netting.statedPrice &&= named(netting.statedPrice);
  if (!family.includes(netting.input)) return;
  for (const key of NETTING_INPUT_FIELDS) netting[key] &&= named(netting[key]);
  netting.shows &&= Object.fromEntries(Object.entries(netting.shows).map(([title, field]) => [title, named(field)]));
}

export function renameSourceInCalculation({ calculation }: ModelJson, named: (source: string) => string): void {
  if (!calculation) return;
  const followed = Object.values(calculation.inputs).flatMap(({ follows }) => follows ?? []);
  for (const user of [...followed, ...Object.values(calculation.determinants).flat()]) user.input = named(user.input);
  if (calculation.netting) calculation.netting.input = named(calculation.netting.input);
  calculation.inputs = rekeyed(calculation.inputs, named);
}
