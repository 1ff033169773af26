import { BLANK } from '../../base/tables/column.ts';
import { textsOf } from '../../base/tables/table.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { keysReader } from '../../engine/calculation/amounts.ts';
import { Calculator } from '../../engine/calculation/calculator.ts';
import { daysOf, type Period } from '../../engine/calculation/period.ts';
import type { Pricing } from '../../engine/calculation/plan-types.ts';
import type { GivenInput } from '../../engine/calculation/row-sets.ts';
import type { Terms } from '../../engine/calculation/terms.ts';
import { compile } from '../../engine/formulas/compile.ts';
import { namesIn } from '../../engine/formulas/expression.ts';
import type { Lack } from '../../engine/formulas/value.ts';
import type { CalculationBasis } from './basis.ts';

/** Which terms are wanted. What is left out is not narrowed. */
export interface TermFilter {
  /** Values of any of the calculation's keys, such as `{ charge_code: '1205' }`. */
  line?: Readonly<Record<string, string>>;
  days?: Period;
  hour?: number;
  /** Empty for the terms that have no node. */
  node?: string;
}

/** One charge on the term that `terms.term` is at. It holds only during the visit. */
export interface PricedTerm {
  terms: Terms;
  pricing: Pricing;
  keys: string[];
  node: string;
  priceOf: () => Fraction | Lack;
}

/** Leaves out rows that cannot bear on some days, which spares sorting a month to show an hour. */
function near({ from, to }: Period, given: GivenInput): GivenInput {
  const { input, table, rows } = given;
  // Whether an hour is short of pieces depends on all the other hours.
  if (input.piece !== undefined && textsOf(table, input.piece).codes.some((code) => code !== 0)) return given;
  const { first, last } = daysOf(input, table);
  const bears = (row: number): boolean =>
    first[row] === BLANK ||
    last[row] === BLANK ||
    (Math.min(first[row], last[row]) <= to && Math.max(first[row], last[row]) >= from);
  return { ...given, rows: rows.filter(bears) };
}

function walkPart(terms: Terms, keyNames: readonly string[], filter: TermFilter, visit: (term: PricedTerm) => void) {
  const { part, term, scope } = terms;
  const wanted = keyNames.map((key) => filter.line?.[key]).map((text) => text && canonicalCode(text));
  const isWanted = (keys: string[]): boolean => wanted.every((text, at) => text === undefined || text === keys[at]);
  const charges = part.pricings
    .map((pricing) => ({ pricing, keysOf: keysReader(terms, pricing) }))
    .map((own) => ({ ...own, isFixed: own.pricing.keys.every((key) => namesIn(key).length === 0) }))
    .filter(({ isFixed, keysOf }) => !isFixed || isWanted(keysOf()))
    .map((own) => ({ ...own, terms, keys: [] as string[], node: '', priceOf: terms.number(own.pricing.price) }));
  if (charges.length === 0) return;
  const nodeOf = part.node && compile(part.node, scope);
  const { from, to } = filter.days ?? { from: -Infinity, to: Infinity };
  let isNewRow = true;
  let ofRow: PricedTerm[] = [];
  const readRow = (): PricedTerm[] => {
    const value = nodeOf?.();
    const node = typeof value === 'string' ? value : '';
    if (filter.node !== undefined && node !== filter.node) return [];
    return charges.filter((charge) => {
      charge.node = node;
      if (!charge.isFixed || charge.keys.length === 0) charge.keys = charge.keysOf();
      return charge.isFixed || isWanted(charge.keys);
    });
  };
  terms.walk(
    () => {
      if (term.day < from || term.day > to || (filter.hour !== undefined && term.hour !== filter.hour)) return;
      if (isNewRow) [ofRow, isNewRow] = [readRow(), false];
      for (const charge of ofRow) visit(charge);
    },
    () => (isNewRow = true),
  );
}

/** A calculator that is right for some days. Undefined if none of them was calculated. */
export function calculatorOn(basis: CalculationBasis, { from, to }: Period): Calculator | undefined {
  const { plan, given, environment } = basis;
  const { calculation, timezone } = plan;
  // A row on another calendar may ask for a determinant's total in an hour of the neighbouring day.
  const margin = calculation.inputs.values().some(({ calendar }) => calendar !== undefined) ? 1 : 0;
  const period = { from: Math.max(from - margin, basis.period.from), to: Math.min(to + margin, basis.period.to) };
  if (period.from > period.to) return undefined;
  const nearby = given.map((one) => near(period, one));
  return new Calculator(calculation, nearby, { environment, timezone, period });
}

/** Visits each term that the filter lets through, once for each of its charges. */
export function walkTerms(basis: CalculationBasis, filter: TermFilter, visit: (term: PricedTerm) => void): void {
  const { calculation } = basis.plan;
  const calculator = calculatorOn(basis, filter.days ?? basis.period);
  if (!calculator) return;
  for (const determinant of calculation.determinants.keys())
    for (const terms of calculator.termsOf(determinant)) walkPart(terms, calculation.keys, filter, visit);
}
