import type { Problem } from '../../base/problem.ts';
import { headerKey } from './header.ts';
import type { Header } from './raw-table.ts';

const FIRST_NON_ASCII = 128;
const ANY_LENGTH = 2 ** 30;
/** Room for spaces after a name such as `12`. */
const PADDING = 2;

export const movedColumns = (file: string, line: number, firstLine: number): Problem => ({
  code: 'import.secondHeader',
  file,
  line,
  cause: `This is a second header, and its columns are not in the order of the first, on line ${firstLine}.`,
  remedy: 'Save the rows from here on as a file of their own, and give both files.',
});

/** Knows a table's header when it comes again among the rows, as it does in files that were joined. */
export class LaterHeaders {
  /** By its first byte, how long a cell may be and yet be a column's name. It tells most rows from a header at once. */
  readonly longestName = new Int32Array(256).fill(ANY_LENGTH, FIRST_NON_ASCII);
  readonly #columns: { position: number; keys: Set<string>; required: boolean }[];

  constructor({ cells, needs, positions }: Header) {
    for (let byte = 0; byte < FIRST_NON_ASCII; byte++) {
      if (/[a-z\s_<[]/i.test(String.fromCharCode(byte))) this.longestName[byte] = ANY_LENGTH;
    }
    for (const name of cells.filter(Boolean)) {
      const byte = Math.min(name.charCodeAt(0), FIRST_NON_ASCII);
      this.longestName[byte] = Math.max(this.longestName[byte], Buffer.byteLength(name) + PADDING);
    }
    const needsSome = needs.some(({ required }) => required);
    this.#columns = needs.flatMap(({ headers, required }, index) => {
      const position = positions[index];
      if (position < 0) return [];
      return {
        position,
        keys: new Set([cells[position], ...headers].map(headerKey)),
        required: required || !needsSome,
      };
    });
  }

  /** Undefined for a row that is no header. */
  kindOf(cells: readonly string[]): 'same' | 'moved' | undefined {
    if (this.#columns.some(({ position }) => this.#isValue(cells[position]))) return undefined;
    const found = cells.map(headerKey);
    if (this.#columns.every(({ position, keys }) => keys.has(found[position] ?? ''))) return 'same';
    const isHeader = this.#columns.every(({ keys, required }) => !required || found.some((key) => keys.has(key)));
    return isHeader ? 'moved' : undefined;
  }

  #isValue(cell = ''): boolean {
    return cell !== '' && Buffer.byteLength(cell) > this.longestName[Math.min(cell.charCodeAt(0), FIRST_NON_ASCII)];
  }
}
