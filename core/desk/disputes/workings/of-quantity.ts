import { cellText } from '../../../base/tables/column.ts';
import { columnOf } from '../../../base/tables/table.ts';
import { dayOfIso } from '../../../base/values/days.ts';
import { Fraction } from '../../../base/values/fraction.ts';
import { namesIn } from '../../../engine/formulas/expression.ts';
import type { Suspicion } from '../../../recon/causes/suspicion.ts';
import { termsBehind } from '../../../recon/drill/terms.ts';
import { walkTerms, type TermFilter } from '../../../recon/drill/walk.ts';
import type { ComparedLine } from '../../../recon/explainers/compared-lines.ts';
import type { Inquiry } from '../../../recon/explainers/inquiry.ts';
import { fixed } from '../../../recon/explainers/words.ts';
import type { Dossier, Exhibit, Workings } from '../dossier.ts';
import {
  columnsOf,
  keysOfName,
  nameInWords,
  PLACES,
  plainRow,
  publicationsOf,
  shortened,
  sourceOf,
  totalOfTerms,
  totalRow,
} from './exhibit.ts';

/** The input rows behind some terms of one node, but for those that name another node too, as a path does. */
function rowsBehind({ run: { basis } }: Inquiry, filter: TermFilter): Dossier['citations'] {
  const parts = [...basis.plan.calculation.determinants.values()].flat();
  const citations: Dossier['citations'] = [];
  walkTerms(basis, filter, ({ terms: { rowSet, term, part } }) => {
    const { table } = rowSet;
    const fields = parts.flatMap(({ input, node }) => (input === part.input && node ? namesIn(node) : []));
    const nodes = new Set(fields.map((field) => cellText(columnOf(table, field), term.row)).filter(Boolean));
    if (nodes.size < 2)
      citations.push({ whose: 'Ours', origin: table.origins[table.originOf[term.row]], line: table.lines[term.row] });
  });
  return citations;
}

/** The one node and hour of a `quantity` finding: what the difference comes to, and our own terms there. */
export function quantityWorkings(
  inquiry: Inquiry,
  { finding = {}, unitPrices = [] }: Suspicion,
): Omit<Workings, 'findings'> {
  const [node, date, hour, mwh] = ['node', 'operatingDay', 'hourEnding', 'mwh'].map((name) => String(finding[name]));
  const day = dayOfIso(date);
  const covers = (line: ComparedLine, name: string): boolean =>
    line.names.includes(name) && line.from <= day && day <= line.to && [0, Number(hour)].includes(line.hour);
  const filterOf = (name: string): TermFilter => ({
    line: keysOfName(inquiry, name),
    days: { from: day, to: day },
    hour: Number(hour),
    node,
  });
  const place = [node, date, hour];
  const difference: Exhibit = {
    title: 'The difference',
    note: "The quantity by which your figures exceed ours, flat across the hour, times the hour's price. It is inferred from your amounts.",
    columns: columnsOf({
      Node: 'text',
      Day: 'text',
      Hour: 'decimal',
      Line: 'text',
      MWh: 'decimal',
      Price: 'decimal',
      'MWh × price': 'money',
      'Yours less ours': 'money',
    }),
    rows: unitPrices.map(([name, price]) => {
      const gap = inquiry.lines.find((line) => covers(line, name))?.gap;
      const amount = Fraction.ofText(mwh).times(Fraction.ofText(price));
      return plainRow(...place, nameInWords(name), mwh, shortened(price), fixed(amount, 2), gap ? fixed(gap, 2) : '');
    }),
  };
  const terms: Exhibit = {
    title: 'Our calculation',
    note: "Each of our quantities at that node in that hour, times its price. A line's hour is added up exactly, and then rounded.",
    columns: columnsOf({
      Node: 'text',
      Day: 'text',
      Hour: 'decimal',
      Line: 'text',
      Interval: 'decimal',
      Quantity: 'decimal',
      Price: 'decimal',
      'Quantity × price': 'decimal',
      'Quantity from': 'text',
      'Price from': 'text',
    }),
    rows: unitPrices.flatMap(([name]) => {
      const own = termsBehind(inquiry.run.basis, filterOf(name)).terms;
      const start = [...place, nameInWords(name)];
      const rows = own.map((term) =>
        plainRow(
          ...start,
          String(term.interval || ''),
          ...[term.quantity, term.price, term.amount].map(shortened),
          sourceOf(term),
          publicationsOf(term.prices),
        ),
      );
      const sum = own.length > 0 ? `Total of ${own[0].charge}` : 'We have no quantity here';
      return [...rows, totalRow(...start, '', '', '', totalOfTerms(own).text(PLACES), sum, '')];
    }),
  };
  return {
    exhibits: [difference, terms],
    citations: unitPrices.flatMap(([name]) => rowsBehind(inquiry, filterOf(name))),
  };
}
