import { damaged } from '../../rows/damaged.ts';

/** The records that hold values, by their numbers in [MS-XLS] 2.3. Macros, links and drawings are never looked at. */
export const RECORD = {
  formula: 0x06,
  end: 0x0a,
  date1904: 0x22,
  password: 0x2f,
  continued: 0x3c,
  codePage: 0x42,
  sheet: 0x85,
  shortNumbers: 0xbd,
  richLabel: 0xd6,
  style: 0xe0,
  merges: 0xe5,
  sharedStrings: 0xfc,
  sharedLabel: 0xfd,
  number: 0x203,
  label: 0x204,
  truthOrError: 0x205,
  formulaText: 0x207,
  shortNumber: 0x27e,
  olderFormula: 0x406,
  format: 0x41e,
  begin: 0x809,
} as const;

export interface BiffRecord {
  type: number;
  data: Buffer;
  /** The data of the CONTINUE records after it. */
  continued: Buffer[];
}

/** The records from an opening BOF to its EOF, without those of any chart inside. */
export function* recordsOf(stream: Buffer, file: string): Generator<BiffRecord> {
  let at = 0;
  const take = (): Buffer => {
    const end = at + 4 > stream.length ? Infinity : at + 4 + stream.readUInt16LE(at + 2);
    if (end > stream.length) damaged('workbook', file, 'a sheet or its list of sheets has no end');
    return stream.subarray(at + 4, (at = end));
  };
  const nextType = (): number => (at + 2 > stream.length ? -1 : stream.readUInt16LE(at));
  if (nextType() !== RECORD.begin) damaged('workbook', file, 'a sheet is not where it should be');
  let depth = 0;
  do {
    const record: BiffRecord = { type: nextType(), data: take(), continued: [] };
    while (nextType() === RECORD.continued) record.continued.push(take());
    if (record.type === RECORD.begin) depth++;
    if (record.type === RECORD.end) depth--;
    else if (depth === 1) yield record;
  } while (depth > 0);
}

/** Turns the bytes of Excel 5 and 95, which are in a code page, into text. Later versions need none. */
export type CodePage = ((bytes: Buffer) => string) | undefined;

const [IS_WIDE, HAS_GUIDE, HAS_RUNS] = [1, 4, 8];

/** Reads strings from a record and its continuations. Going past their end throws a `RangeError`. */
export class StringCursor {
  readonly #continued: Iterator<Buffer, undefined>;
  #piece: Buffer;

  constructor({ data, continued }: BiffRecord, start: number) {
    this.#piece = data.subarray(start);
    this.#continued = continued.values();
  }

  /** Whether anything is left. Some writers promise more shared strings than they give. */
  hasMore(): boolean {
    while (this.#piece.length === 0) {
      const { value } = this.#continued.next();
      if (!value) return false;
      this.#piece = value;
    }
    return true;
  }

  string(lengthBytes: 1 | 2, codePage: CodePage): string {
    const length = this.#integer(lengthBytes);
    if (codePage) return codePage(this.#bytes(length));
    if (length === 0 && !this.hasMore()) return '';
    let flags = this.#integer(1);
    const trailing = (flags & HAS_RUNS ? 4 * this.#integer(2) : 0) + (flags & HAS_GUIDE ? this.#integer(4) : 0);
    let text = '';
    while (text.length < length) {
      // Where a string goes on in the next record, it says again how wide its characters are.
      if (this.#piece.length === 0) flags = this.#integer(1);
      const width = flags & IS_WIDE ? 2 : 1;
      const count = Math.min(length - text.length, Math.ceil(this.#piece.length / width));
      text += this.#bytes(count * width).toString(width === 2 ? 'utf16le' : 'latin1');
    }
    this.#bytes(trailing);
    return text;
  }

  #integer(length: number): number {
    return this.#bytes(length).readUIntLE(0, length);
  }

  #bytes(length: number): Buffer {
    const parts: Buffer[] = [];
    for (let wanted = length; wanted > 0;) {
      if (!this.hasMore()) throw new RangeError('a text is cut short');
      const part = this.#piece.subarray(0, wanted);
      this.#piece = this.#piece.subarray(part.length);
      wanted -= part.length;
      parts.push(part);
    }
    return parts.length === 1 ? parts[0] : Buffer.concat(parts);
  }
}
