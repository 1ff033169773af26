import { counted } from '../../../base/problem.ts';
import { Fraction, FractionSum, ZERO } from '../../../base/values/fraction.ts';
import { Lack } from '../../../engine/formulas/value.ts';
import type { EarlierPublication } from '../../../prices/standing/earlier.ts';
import type { CalculationBasis } from '../../../recon/drill/basis.ts';
import { termsBehind } from '../../../recon/drill/terms.ts';
import { walkTerms, type TermFilter } from '../../../recon/drill/walk.ts';
import { sizeOf, type ComparedLine } from '../../../recon/explainers/compared-lines.ts';
import type { Inquiry } from '../../../recon/explainers/inquiry.ts';
import { basisAsPublished } from '../../../recon/explainers/price-version.ts';
import type { Exhibit } from '../dossier.ts';
import {
  columnsOf,
  keysOfName,
  nameInWords,
  PLACES,
  plainRow,
  publicationsOf,
  shortened,
  sourceOf,
  totalRow,
} from './exhibit.ts';

/** Of one line. The rest are added up. */
const MOST_NODE_HOURS = 100;

interface Moved {
  node: string;
  day: number;
  hour: number;
  change: Fraction;
}

/** The node-hours whose amount the two sets of prices disagree on, the largest first. */
function movedHours(then: CalculationBasis, now: CalculationBasis, filter: TermFilter): Moved[] {
  const sums = new Map<string, Omit<Moved, 'change'> & { sum: FractionSum }>();
  for (const basis of [then, now]) {
    walkTerms(
      basis,
      filter,
      ({
        node,
        priceOf,
        terms: {
          term: { day, hour, quantity },
        },
      }) => {
        const [id, price] = [`${day} ${hour} ${node}`, priceOf()];
        const own = sums.get(id) ?? { node, day, hour, sum: new FractionSum() };
        sums.set(id, own);
        if (quantity instanceof Lack || price instanceof Lack) return;
        own.sum.addProduct(quantity, basis === then ? price : price.negated());
      },
    );
  }
  return Array.from(sums.values(), ({ sum, ...place }) => ({ ...place, change: sum.value }))
    .filter(({ change }) => change.sign !== 0)
    .sort((a, b) => sizeOf(b.change).minus(sizeOf(a.change)).sign);
}

const totalOf = (moved: readonly Moved[]): string =>
  moved.reduce((sum, { change }) => sum.plus(change), ZERO).text(PLACES);

/** The terms of a line whose prices were revised, at the price that stands and at the earlier one. */
export function revisedTerms(inquiry: Inquiry, line: ComparedLine, publication: EarlierPublication): Exhibit {
  const [then, now] = [basisAsPublished(inquiry, publication), inquiry.run.basis];
  const days = { from: Math.max(line.from, publication.from), to: Math.min(line.to, publication.to) };
  const rowsOf = (name: string): Exhibit['rows'] => {
    const filter = { line: keysOfName(inquiry, name), days, hour: line.hour || undefined };
    const moved = movedHours(then, now, filter);
    const shown = moved.slice(0, MOST_NODE_HOURS).sort((a, b) => a.day - b.day || a.hour - b.hour);
    const rows = [...Map.groupBy(shown, ({ day, node }) => `${day} ${node}`).values()].flatMap((own) => {
      const [{ day, node }] = own;
      const [earlier, standing] = [then, now].map(
        (basis) => termsBehind(basis, { ...filter, node, days: { from: day, to: day } }).terms,
      );
      return standing.flatMap((term, at) => {
        const old = earlier[at];
        if (old.price === term.price || !own.some(({ hour }) => hour === term.hour)) return [];
        const change = Fraction.ofText(old.amount ?? '0').minus(Fraction.ofText(term.amount ?? '0'));
        const time = [term.day, String(term.hour), String(term.interval || '')];
        const figures = [...[term.quantity, term.price, old.price].map(shortened), change.text(PLACES)];
        return plainRow(
          nameInWords(name),
          node,
          ...time,
          ...figures,
          sourceOf(term),
          publicationsOf(term.prices),
          publicationsOf(old.prices),
        );
      });
    });
    const summed = (words: string, some: Moved[]) =>
      totalRow(nameInWords(name), '', '', '', '', '', '', '', totalOf(some), words, '', '');
    const rest = moved.slice(MOST_NODE_HOURS);
    return [
      ...rows,
      ...(rest.length > 0 ? [summed(counted(rest.length, 'smaller node-hour'), rest)] : []),
      summed('Total', moved),
    ];
  };
  return {
    title: 'Revised prices',
    note: 'Our quantities wherever the price was revised. The difference is the quantity times the earlier price less the one that stands, before each hour is rounded.',
    columns: columnsOf({
      Line: 'text',
      Node: 'text',
      Day: 'text',
      Hour: 'decimal',
      Interval: 'decimal',
      Quantity: 'decimal',
      Price: 'decimal',
      'Earlier price': 'decimal',
      Difference: 'decimal',
      'Quantity from': 'text',
      'Price from': 'text',
      'Earlier price from': 'text',
    }),
    rows: line.names.flatMap(rowsOf),
  };
}
