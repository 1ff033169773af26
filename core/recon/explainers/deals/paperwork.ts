import { ZERO } from '../../../base/values/fraction.ts';
import { cellsOf } from '../../netting/deals.ts';
import { rebilledNote } from '../../netting/rebilled.ts';
import { figureAt, isWithin, totalOfAll, type ComparedLine } from '../compared-lines.ts';
import type { Explainer, Fit, Inquiry } from '../inquiry.ts';
import { briefDollars, dealBreaksOf } from './lines.ts';

const doubt = (line: ComparedLine, gist: string, more: string, isRival: boolean): Fit[] => [
  { cause: null, lines: [line], gist, evidence: `${gist}${more}`, isRival },
];

function repeatsIn({ run: { matcher, tables } }: Inquiry, line: ComparedLine): Fit[] {
  const readers = [...matcher.source.fields.keys()]
    .filter((field) => tables.matcher.columns.has(field))
    .map((field) => cellsOf(tables.matcher, field));
  const alike = Map.groupBy(line.rows.matcher, (row) => readers.map((read) => read(row)).join('\n'));
  const repeats = [...alike.values()].flatMap((rows) => rows.slice(1));
  const extra = totalOfAll(repeats.map((row) => figureAt(tables.matcher, matcher.compare[0].matcher, row))) ?? ZERO;
  if (extra.sign === 0) return [];
  const closes = isWithin(line.gap.minus(extra), line.tolerance);
  const rest = closes ? 'the whole gap' : 'not the whole of the gap';
  return doubt(line, 'Their invoice repeats a line', `, for ${briefDollars(extra)}, which is ${rest}`, closes);
}

function rebilledIn({ run: { matcher, tables } }: Inquiry, line: ComparedLine): Fit[] {
  const [invoice, rows] = [tables.matcher, line.rows.matcher];
  const evidence = rebilledNote(invoice, matcher.grain?.detail, rows);
  if (evidence === null) return [];
  const isRival = Map.groupBy(rows, (row) => invoice.originOf[row])
    .values()
    .map((own) => totalOfAll(own.map((row) => figureAt(invoice, matcher.compare[0].matcher, row))))
    .some((total) => total && isWithin(total.minus(line.ours), line.tolerance));
  return [{ cause: null, lines: [line], gist: 'Several invoices are added up', evidence, isRival }];
}

const turnedSignIn = (line: ComparedLine): Fit[] =>
  isWithin(line.ours.plus(line.ours).plus(line.gap), line.tolerance)
    ? doubt(
        line,
        'Their amount is ours with the other sign',
        '. If the invoice is in their signs, give it a layout',
        true,
      )
    : [];

/** An invoice that came twice, or in its sender's signs, has a gap that another cause may fit by chance. */
export const paperwork: Explainer = {
  tries: (inquiry) => dealBreaksOf(inquiry).found && 'repeated lines and turned signs',
  explain: (inquiry) =>
    dealBreaksOf(inquiry).found?.breaks.flatMap(({ line }) => {
      const rebilled = rebilledIn(inquiry, line);
      return [...(rebilled.length > 0 ? rebilled : repeatsIn(inquiry, line)), ...turnedSignIn(line)];
    }) ?? [],
};
