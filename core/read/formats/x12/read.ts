import { counted, quoted, refuse } from '../../../base/problem.ts';
import type { NamedRows } from '../../rows/named-rows.ts';
import type { Row } from '../../rows/raw-table.ts';
import { CHARGE_COLUMNS, Invoice, INVOICE_COLUMNS } from './invoice.ts';
import { segmentsOf, setSegments } from './segments.ts';
import { Usage, USAGE_COLUMNS } from './usage.ts';

const SETS = [
  { code: '810', columns: INVOICE_COLUMNS, readerOf: (warnings: string[]) => new Invoice(warnings, false) },
  { code: '810', columns: CHARGE_COLUMNS, readerOf: (warnings: string[]) => new Invoice(warnings, true) },
  { code: '867', columns: USAGE_COLUMNS, readerOf: (warnings: string[]) => new Usage(warnings) },
];
const ENDS_ROW = /^(?:IT1|TDS|QTY|PTD|CTT|SE)$/;

/** A row's segment and those that belong to it. */
function loopText(text: string, file: string, line: number): string {
  const lines: string[] = [];
  for (const segment of segmentsOf(text, file).drop(line - 1)) {
    if (lines.length > 0 && ENDS_ROW.test(segment.elements[0])) break;
    lines.push(segment.text);
  }
  return lines.join('\n');
}

/** An interchange as tables for each kind of transaction set in it. All of it is checked first. */
export function x12Views(text: string, file: string): NamedRows[] {
  const segments = (): ReturnType<typeof setSegments> => setSegments(segmentsOf(text, file), file);
  const counts = new Map<string, number>();
  for (const { elements } of segments()) {
    const code = (elements[1] ?? '').slice(0, 3);
    if (elements[0] === 'ST') counts.set(code, (counts.get(code) ?? 0) + 1);
  }
  const sets = SETS.filter(({ code }) => counts.has(code));
  if (sets.length === 0) {
    refuse({
      code: 'import.format',
      file,
      cause: `This X12 file holds ${counts.size === 0 ? 'no transaction set' : `a set of kind ${quoted([...counts.keys()][0])}`}. Tieout reads 810 invoices and 867 usage.`,
      remedy: 'Check that it is the right file.',
    });
  }
  return sets.map(({ code, columns, readerOf }) => ({
    format: `x12-${code}`,
    columns,
    textAt: (line) => loopText(text, file, line),
    *rows(warnings): Generator<Row> {
      for (const [other, count] of [...counts].filter(([kind]) => kind !== code).slice(0, 5))
        warnings.push(`${counted(count, 'transaction set')} of kind ${quoted(other)} gave no rows.`);
      let reader: Invoice | Usage | undefined;
      for (const segment of segments()) {
        const [id, kind] = segment.elements;
        if (id === 'ST') reader = kind?.startsWith(code) ? readerOf(warnings) : undefined;
        if (reader) yield* reader.take(segment);
      }
    },
  }));
}
