import { refuse, Refusal, type Problem } from '../../base/problem.ts';
import { everyColumn, HeaderSearch } from './header.ts';
import type { RawTable, ReadRequest, Row } from './raw-table.ts';
import { tableOf, type Place } from './table-builder.ts';

/** One way to see a file as a table, where its format or its profile names the columns. */
export interface NamedRows {
  /** The format's or the profile's name. */
  format: string;
  columns: string[];
  /** Adds to `warnings` as it goes. */
  rows(warnings: string[]): Iterable<Row>;
  textAt?: RawTable['textAt'];
  currencies?: RawTable['currencies'];
}

type Where = Omit<Place, 'format'>;

function firstFitting(views: readonly NamedRows[], request: ReadRequest, { name, file }: Where): RawTable | Problem {
  const search = new HeaderSearch(request.layouts, file);
  for (const { format, columns, rows, textAt, currencies } of views) {
    const names = { cells: columns, line: 0 };
    const header = request.layouts.length === 0 ? everyColumn(names, file) : search.offer(names);
    if (!header) continue;
    const warnings: string[] = [];
    const table = tableOf(header, rows(warnings), request, { name, file, format }, warnings);
    return request.whole ? { ...table, textAt } : { ...table, currencies };
  }
  return { ...search.failure(), line: undefined };
}

/** The table of the first view that has the needed columns. */
export function namedTable(views: readonly NamedRows[], request: ReadRequest, where: Where): RawTable {
  const found = firstFitting(views, request, where);
  return 'code' in found ? refuse(found) : found;
}

/** The same, but a model may also name the file's `own` columns. If neither fits, the view's are the ones to show. */
export async function namedTableOr<Own>(
  views: readonly NamedRows[],
  request: ReadRequest,
  where: Where,
  own: () => Own | Promise<Own>,
): Promise<RawTable | Own> {
  if (views.length === 0) return own();
  const found = firstFitting(views, request, where);
  if (!('code' in found)) return found;
  try {
    return await own();
  } catch (error) {
    if (error instanceof Refusal && error.problem.code === 'import.column') refuse(found);
    throw error;
  }
}

/** Keeps a warning that each of a million rows could raise to its first few. */
export function warnBriefly(warnings: string[], warning: string): void {
  if (warnings.length < 10 && !warnings.includes(warning)) warnings.push(warning);
}
