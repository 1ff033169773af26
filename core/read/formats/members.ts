import { createGunzip } from 'node:zlib';
import { bytesOf, type SourceFile } from '../../base/files/source-file.ts';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { originName } from '../../base/tables/table.ts';
import { INFLATE_OPTIONS, inflated } from './archives/inflate.ts';
import { openZip, type ZipMember } from './archives/zip.ts';
import { HEAD_BYTES, headText, sniff, type FileFormat } from './sniff.ts';
import { encodingOf, wholeBytes, type Bytes } from './text-blocks.ts';

/** A file with its wrappings taken off: the input itself, or one of the files in a zip. */
export interface Member {
  /** Its path inside the input; empty if it is the input. */
  name: string;
  /** What messages call it. */
  file: string;
  format: FileFormat;
  /** What its byte order mark names, or else the user. */
  encoding: string | undefined;
  /** The start of its text. */
  head: string;
  bytes(): Bytes;
  /** Set if it is the input as stored, which threads can share. */
  source?: SourceFile;
  /** A workbook's parts. */
  parts: ZipMember[];
}

type Packed = Pick<Member, 'name' | 'bytes' | 'source'>;

/** What an operating system or an open Excel slips into a zip. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|\._|~\$|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;
/** What senders put beside their tables. */
const PAPERWORK =
  /\.(?:pdf|docx?|html?|md|png|jpe?g|xs[dl]t?|sig|md5|sha256)$|(?:^|\/)(?:read.?me|licen[cs]e|disclaimer)(?:\.txt)?$/i;

export const joinPath = (outer: string, inner: string): string => (outer === '' ? inner : `${outer}/${inner}`);

async function headOf(bytes: Bytes): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of bytes) {
    pieces.push(piece);
    if ((length += piece.length) >= HEAD_BYTES) break;
  }
  return Buffer.concat(pieces, Math.min(length, HEAD_BYTES));
}

/** Opens an input's archives. What they unpack to counts against one limit, however it is nested. */
export class Unpacker {
  readonly warnings: string[] = [];
  readonly #input: SourceFile;
  readonly #encoding: string | undefined;
  #unpackedBytes = 0;
  #memberCount = 0;

  constructor(input: SourceFile, encoding: string | undefined) {
    this.#input = input;
    this.#encoding = encoding;
  }

  members(): AsyncGenerator<Member> {
    return this.#open({ name: '', bytes: () => bytesOf(this.#input), source: this.#input }, 0);
  }

  async *#open(packed: Packed, depth: number): AsyncGenerator<Member> {
    const file = originName({ name: this.#input.name, member: packed.name });
    const head = await headOf(packed.bytes());
    const encoding = encodingOf(head, this.#encoding);
    const format = sniff(head, encoding, file);
    if (format !== 'gzip' && format !== 'zip') {
      yield { ...packed, file, format, encoding, head: headText(head, encoding, file), parts: [] };
      return;
    }
    if (depth === LIMITS.archiveDepth) pastLimit('archiveDepth', file);
    if (format === 'gzip') yield* this.#open({ name: packed.name, bytes: this.#gunzipper(packed, file) }, depth + 1);
    else yield* this.#openZip(packed, file, depth);
  }

  async *#openZip(packed: Packed, file: string, depth: number): AsyncGenerator<Member> {
    const parts = await openZip(
      await wholeBytes(packed.bytes(), depth === 0 ? 'textBytes' : 'documentBytes', file),
      file,
    );
    this.#spend(parts.reduce((total, { size }) => total + size, 0));
    if (parts.some(({ name }) => /^(?:\[Content_Types\]\.xml|META-INF\/manifest\.xml)$/i.test(name))) {
      yield { ...packed, file, format: 'xlsx', encoding: undefined, head: '', parts };
      return;
    }
    if ((this.#memberCount += parts.length) > LIMITS.members) pastLimit('members', file);
    const files = parts.filter(({ name }) => !LITTER.test(name));
    const hasOtherTables = files.some(({ name }) => !PAPERWORK.test(name));
    const isTable = ({ name }: ZipMember): boolean => (hasOtherTables ? !PAPERWORK.test(name) : /\.pdf$/i.test(name));
    const tables = files.filter(isTable);
    const others = files.filter((part) => !isTable(part)).map(({ name }) => quoted(name));
    const shown = others.slice(0, 5).join(', ') + (others.length > 5 ? ', ...' : '');
    if (tables.length === 0) {
      const cause = others.length === 0 ? 'The zip is empty.' : `The zip holds no table, only ${shown}.`;
      refuse({ code: 'import.empty', file, cause, remedy: 'Fetch it again.' });
    }
    if (others.length > 0) this.warnings.push(`${file}: left out as not data: ${shown}.`);
    const taken = new Map<string, number>();
    for (const { name, bytes } of tables) {
      // A zip may hold one name twice, and a row must still be traced to its own file.
      const count = (taken.get(name) ?? 0) + 1;
      taken.set(name, count);
      yield* this.#open({ name: joinPath(packed.name, count === 1 ? name : `${name} (${count})`), bytes }, depth + 1);
    }
  }

  #gunzipper(packed: Packed, file: string): () => Bytes {
    // The bytes may be read several times, and count once.
    let counted = 0;
    const reach = (length: number): void => {
      if (length > counted) this.#spend(length - counted);
      counted = Math.max(counted, length);
    };
    return async function* () {
      let length = 0;
      for await (const piece of inflated(packed.bytes(), createGunzip(INFLATE_OPTIONS), 'gzip file', file)) {
        reach((length += piece.length));
        yield piece;
      }
    };
  }

  #spend(bytes: number): void {
    if ((this.#unpackedBytes += bytes) > LIMITS.textBytes) pastLimit('textBytes', this.#input.name);
  }
}
