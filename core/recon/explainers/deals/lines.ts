import { Fraction } from '../../../base/values/fraction.ts';
import { filledWith } from '../../../engine/calculation/master.ts';
import { cellsOf, dealRowsFinder, isNetted, type NettedPlan } from '../../netting/deals.ts';
import type { GivenInput } from '../../../engine/calculation/row-sets.ts';
import { oncePer } from '../../../base/once.ts';
import { figureAt, isWithin, totalOfAll, type ComparedLine } from '../compared-lines.ts';
import type { Inquiry } from '../inquiry.ts';
import { dollars } from '../words.ts';

/** Our figures for one deal and month. */
export interface BilledDeal {
  id: string;
  /** Its line of the calculation. */
  name: string;
  /** Of the input's table. */
  rows: number[];
  unit: string;
  quantity: Fraction | undefined;
  amount: Fraction;
}

/** A break on the amount, with the deals that the invoice's lines stand against. */
export interface DealBreak {
  line: ComparedLine;
  deals: BilledDeal[];
  /** The lines name no deal. */
  isTotal: boolean;
  /** For each of their lines. */
  statedQuantities: (Fraction | undefined)[];
  /** As written; empty where there is none. */
  statedPrices: string[];
}

export interface DealBreaks {
  plan: NettedPlan;
  given: GivenInput;
  breaks: DealBreak[];
}

/** Undefined unless the model nets deals. */
export const dealBreaksOf = oncePer(({ run, breaks: all }: Inquiry): { found?: DealBreaks } => {
  const { plan } = run.basis;
  const given = run.basis.given.find(({ input }) => input.name === plan.calculation.netting?.input);
  if (!isNetted(plan) || !given) return {};
  const { master, matcher: invoice } = run.tables;
  const [quantity = '', amount = ''] = (['quantity', 'amount'] as const).map((fill) =>
    filledWith(plan.calculation, fill),
  );
  const stated = run.matcher.compare.find((one) => one.master === quantity)?.matcher ?? '';
  const [idOf, theirIdOf] = [master, invoice].map((table) => cellsOf(table, run.matcher.grain?.detail));
  const [unitOf, rowsBehind] = [
    cellsOf(given.table, plan.calculation.netting.unit),
    dealRowsFinder(plan, given.table, master),
  ];
  const price = plan.calculation.netting.statedPrice ?? '';
  const priceOf = cellsOf(invoice, run.matcher.source.fields.get(price)?.type === 'decimal' ? price : undefined);
  const breaks = all
    .filter(({ gap, tolerance }) => !isWithin(gap, tolerance))
    .map((line) => ({
      line,
      isTotal: line.rows.matcher.every((row) => theirIdOf(row) === ''),
      statedQuantities: line.rows.matcher.map((row) => figureAt(invoice, stated, row)),
      statedPrices: line.rows.matcher.map(priceOf),
      deals: line.rows.master.map((row, at) => {
        const rows = rowsBehind(row, line);
        const figures = {
          quantity: figureAt(master, quantity, row),
          amount: figureAt(master, amount, row) ?? new Fraction(0),
        };
        return { id: idOf(row), name: line.names[at], rows, unit: rows.length > 0 ? unitOf(rows[0]) : '', ...figures };
      }),
    }));
  return { found: { plan, given, breaks } };
});

export const quantityOfDeals = (deals: readonly BilledDeal[]): Fraction | undefined =>
  totalOfAll(deals.map(({ quantity }) => quantity));

/** As `$41,800`, or `$41,800.50`. */
export const briefDollars = (value: Fraction): string => dollars(value).replace(/\.00$/, '');

export const listed = (names: readonly string[], type: Intl.ListFormatType = 'conjunction'): string =>
  new Intl.ListFormat('en-GB', { type }).format(names.toSorted());
