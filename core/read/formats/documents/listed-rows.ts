import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { counted } from '../../../base/problem.ts';
import { tooLong } from '../../rows/row-lengths.ts';
import type { NamedRows } from '../../rows/named-rows.ts';
import type { ReadRequest, Row } from '../../rows/raw-table.ts';
import { keptText } from '../kept-text.ts';
import type { Member } from '../members.ts';
import { parseJson } from './json.ts';
import type { TreeListener } from './tree.ts';

const OPENING = /"fields"\s*:\s*\[\s*\{|"data"\s*:\s*\[\s*\[/;

class ListedRows implements TreeListener {
  readonly names: string[] = [];
  readonly rows: Row[] = [];
  pages = 1;
  /** It is one object, and its `data` is a list of lists and nothing else. */
  isListed = false;
  #isOther = false;
  readonly #file: string;
  readonly #path: string[] = [];
  #documents = 0;
  #depth = 0;

  constructor(file: string) {
    this.#file = file;
  }

  get fits(): boolean {
    return this.isListed && !this.#isOther && this.names.length > 0;
  }

  open(name: string): void {
    this.#isOther ||= this.#path.length === 0 ? ++this.#documents > 1 : this.#isData(name);
    this.#path.push(name);
  }

  close(): void {
    this.#path.pop();
  }

  list(name: string, isOpening: boolean): void {
    if (!this.#isData(name)) return;
    this.isListed = true;
    this.#depth += isOpening ? 1 : -1;
    this.#isOther ||= this.#depth > 2;
    if (!isOpening || this.#depth !== 2 || this.#isOther) return;
    if (this.rows.push({ cells: [], isNumber: [], line: this.rows.length + 1 }) > LIMITS.rows)
      pastLimit('rows', this.#file);
  }

  value(name: string | undefined, text: string, isNumber = false): void {
    if (this.#isData(name) && !(this.#isOther ||= this.#depth !== 2)) {
      const { cells, isNumber: numbers, line } = this.rows[this.rows.length - 1];
      if (cells.push(keptText(text)) > LIMITS.columns) pastLimit('columns', this.#file, line);
      numbers?.push(isNumber);
    } else if (this.#path.length !== 2) return;
    else if (this.#path[1] === 'fields' && name === 'name') this.names.push(text);
    else if (name === 'totalPages') this.pages = Number(text);
  }

  #isData(name: string | undefined): boolean {
    return name === 'data' && this.#path.length === 1;
  }
}

/** JSON that names its columns once, in `fields`, and has a list for each row in `data`, as ERCOT's API replies do. */
export async function listedViews(member: Member, request: ReadRequest): Promise<NamedRows[]> {
  if (!OPENING.test(member.head)) return [];
  const found = new ListedRows(member.file);
  await parseJson(member, { ...request, glance: false }, found);
  if (!found.fits) return [];
  const { names: columns, pages } = found;
  const faultOf = ({ cells: { length } }: Row): string | undefined => {
    if (length > columns.length) return tooLong(length, 'the header', columns.length);
    return length < columns.length ? `the row stops after ${length} of ${columns.length} cells` : undefined;
  };
  const rows = (warnings: string[]): Iterable<Row> => {
    if (pages > 1) warnings.push(`this is one of ${counted(pages, 'page')} of a reply. Give the other pages too.`);
    return found.rows.values().map((row) => ({ ...row, fault: faultOf(row) }));
  };
  return [{ format: 'json', columns, rows }];
}
