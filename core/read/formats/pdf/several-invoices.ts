import { placeInWords } from '../../../base/pdf.ts';
import { quoted } from '../../../base/problem.ts';
import type { Row } from '../../rows/raw-table.ts';
import { labelledAs, usualFor, type Labelled, type ValueColumn } from './labels.ts';
import type { PrintedTable } from './table.ts';
import type { PdfDoubt } from './tally.ts';

/** Where a total has lines after it, as when a file has several invoices: its place, and the index of the next line. */
interface Seam {
  total: number;
  next: number;
}

function seamsOf({ rows }: PrintedTable): Seam[] {
  const seams: Seam[] = [];
  let [count, total] = [0, 0];
  for (const { kind, printed } of rows) {
    if (kind === 'total') total = printed.line;
    if (kind !== 'line') continue;
    if (total > 0) seams.push({ total, next: count });
    [count, total] = [count + 1, 0];
  }
  return seams;
}

/** An original and its copy both add up. */
function ofCopies(lines: readonly Row[], seams: readonly Seam[]): PdfDoubt[] {
  const texts = lines.map(({ cells }) => cells.join('\t'));
  const copy = seams.find(
    ({ next }) => texts.length % next === 0 && texts.every((text, at) => text === texts[at % next]),
  );
  if (!copy) return [];
  const { line } = lines[copy.next];
  return [{ line, cause: `From ${placeInWords(line)} it repeats all of its lines, as a copy of an invoice would.` }];
}

/** A line takes the last value above it, which is wrong if values follow their lines or change their label. */
function ofValue(
  { column, label }: ValueColumn,
  found: readonly Labelled[],
  lines: readonly Row[],
  seams: readonly Seam[],
): PdfDoubt[] {
  if (label === undefined || lines.length === 0) return [];
  const own = labelledAs(found, label);
  const usual = usualFor(found, column);
  const rivals = seams.flatMap(({ total, next }) => {
    const isBetween = ({ line }: Labelled): boolean => line > total && line < lines[next].line;
    return own.some(isBetween) ? [] : usual.filter(isBetween);
  });
  const other = (own[0].line > lines[0].line ? own : rivals).find(({ text }) => text !== own[0].text);
  if (!other) return [];
  const cause = `It gives the ${column} as ${quoted(own[0].text)} and, on ${placeInWords(other.line)}, as ${quoted(other.text)}, and does not show which lines are of which.`;
  return [{ line: other.line, cause }];
}

/** Faults of a file with several invoices that no total shows. */
export function doubtsAboutSeveral(
  table: PrintedTable,
  lines: readonly Row[],
  found: readonly Labelled[],
  values: readonly ValueColumn[],
): PdfDoubt[] {
  const seams = seamsOf(table);
  return [...ofCopies(lines, seams), ...values.flatMap((value) => ofValue(value, found, lines, seams))];
}
