import { counted, quoted } from '../../base/problem.ts';
import type { RawRows } from './raw-table.ts';

const TOTAL = /^(?:(?:grand|sub)[ -]?)?totals?\b|^(?:sum|summe|gesamt|totaal)\b:?$/i;
const FOOTER =
  /^(?:\W*end\b|(?:generated|printed|exported|created|downloaded|run|report|confidential|copyright|disclaimer)\b|(?:source|notes?|count|rows|records|trailer)\b ?:|(?:row|record) count|number of|page \d|\(?\d+ (?:rows?|records?|lines?|trades?)\b|eof$|# |©|[-=*_]{3}|\cZ$)/i;

const labelAt = (cells: readonly string[]): number => cells.findIndex((cell) => cell.trim() !== '');

/** Whether a row starts as a total or a closing remark does. */
export function hasTrailerLabel(cells: readonly string[]): boolean {
  const label = cells[labelAt(cells)]?.trim() ?? '';
  return TOTAL.test(label) || FOOTER.test(label);
}

/**
 * A labelled line with no key; `anchors` are the places that every data row fills. Anything less plain stays a row, and
 * so is at worst invalid, never dropped.
 */
export function isTrailer(cells: readonly string[], anchors: readonly number[]): boolean {
  const isBlank = (position: number): boolean => (cells[position] ?? '').trim() === '';
  if (!anchors.some(isBlank)) return false;
  const at = labelAt(cells);
  const label = cells[at].trim();
  if (FOOTER.test(label) && cells.filter((cell) => cell.trim() !== '').length <= 2) return true;
  return TOTAL.test(label) && anchors.every((position) => position === at || isBlank(position));
}

export function leftOutWarning({ count, first }: RawRows['leftOut']): string {
  const shown = first.map(({ line, text }) => `line ${line}, ${quoted(text)}`).join('; ');
  return `${counted(count, 'line was', 'lines were')} left out as not data: ${shown}${count > first.length ? '; ...' : ''}.`;
}
