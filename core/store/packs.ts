import { createHash } from 'node:crypto';
import { CHUNK_BYTES, compress, decompress, mapAhead } from '../base/files/compress.ts';
import { oncePer } from '../base/once.ts';
import { refuse } from '../base/problem.ts';
import type { Numbers } from '../base/tables/arrays.ts';
import { narrowed, widen, type Narrowing } from './narrowing.ts';
import { damagedWorkspace } from './store-errors.ts';
import type { Db } from './workspace.ts';

/** Columns ready to store: a JSON outline in which each typed array is a placeholder, and those arrays, compressed. */
export interface Pack {
  sha256: string;
  outline: string;
  chunks: Uint8Array[];
  /** New packs that it names, to be stored with it. */
  parts?: Pack[];
}

/** What an outline says of itself, from format 2 on. It holds its parts' hashes, so its own hash seals them too. */
export interface PackLabel {
  kind: string;
  version: number;
  parts: string[];
}

const ARRAYS = { Uint8Array, Uint16Array, Int32Array, Uint32Array, Float64Array };
type ArrayName = keyof typeof ARRAYS;

/** Where an array starts, after those before it end. A large one starts a chunk, so that it need not be copied into one. */
const startOf = (end: number, bytes: number): number =>
  bytes < CHUNK_BYTES / 4 ? end : Math.ceil(end / CHUNK_BYTES) * CHUNK_BYTES;

/**
 * Lays arrays' bytes end to end and cuts them into chunks, so that many small arrays make one chunk. Each is compressed
 * on another thread as soon as it is full, while the next array is narrowed.
 */
class Chunks {
  readonly #frames: Promise<Uint8Array>[] = [];
  readonly #pending: Uint8Array[] = [];
  #end = 0;

  add(array: Uint8Array): void {
    this.#end = startOf(this.#end, array.length);
    for (let at = 0; at < array.length;) {
      if (this.#end % CHUNK_BYTES === 0) this.#flush();
      const piece = array.subarray(at, at + CHUNK_BYTES - (this.#end % CHUNK_BYTES));
      this.#pending.push(piece);
      at += piece.length;
      this.#end += piece.length;
    }
  }

  finish(): Promise<Uint8Array[]> {
    this.#flush();
    return Promise.all(this.#frames);
  }

  #flush(): void {
    const pending = this.#pending.splice(0);
    if (pending.length > 0) this.#frames.push(compress(pending.length === 1 ? pending[0] : Buffer.concat(pending), 1));
  }
}

export function packHash({ outline, chunks }: Omit<Pack, 'sha256'>): string {
  const hash = createHash('sha256').update(outline);
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

/** Packs JSON-like data that also holds Maps and typed arrays (not Buffers). Subjects go through a `packKind`. */
export async function pack(value: object): Promise<Pack> {
  const cut = new Chunks();
  const outline = JSON.stringify(value, (_, item: unknown) => {
    if (item instanceof Map) return { $map: [...item] };
    if (!ArrayBuffer.isView(item)) return item;
    const [bytes, form] = narrowed(item as Numbers);
    cut.add(bytes);
    return { $array: item.constructor.name, bytes: bytes.length, form };
  });
  const chunks = await cut.finish();
  return { sha256: packHash({ outline, chunks }), outline, chunks };
}

interface Placeholder {
  $map?: [unknown, unknown][];
  $array?: ArrayName;
  bytes: number;
  form?: Narrowing;
}

/** Replaces each placeholder, inner ones first. A reviver would do, but `JSON.parse` is several times slower with one. */
function revived(item: unknown, fill: (found: Placeholder) => unknown): unknown {
  if (typeof item !== 'object' || item === null) return item;
  const members = item as Record<string, unknown>;
  for (const key of Object.keys(members)) members[key] = revived(members[key], fill);
  return fill(item as Placeholder);
}

export async function unpack<T>({ outline, chunks }: Pack): Promise<T> {
  const arrays: { start: number; bytes: Uint8Array }[] = [];
  const narrow: Parameters<typeof widen>[] = [];
  let [size, last] = [0, 0];
  const value = revived(JSON.parse(outline), (item) => {
    if (item.$map) return new Map(item.$map);
    if (!item.$array) return item;
    const buffer = new ArrayBuffer(item.bytes);
    const start = startOf(last, item.bytes);
    arrays.push({ start, bytes: new Uint8Array(buffer) });
    last = start + item.bytes;
    size += item.bytes;
    if (!item.form) return new ARRAYS[item.$array](buffer);
    const wide = new ARRAYS[item.$array](item.form.length);
    narrow.push([new Uint8Array(buffer), item.form, wide]);
    return wide;
  }) as T;
  let filled = 0;
  await mapAhead(chunks.entries(), async ([position, chunk]) => {
    const piece = await decompress(chunk, size);
    const from = position * CHUNK_BYTES;
    filled += piece.length;
    for (const { start, bytes } of arrays) {
      const first = Math.max(start, from);
      const end = Math.min(start + bytes.length, from + piece.length);
      if (first < end) bytes.set(piece.subarray(first - from, end - from), first - start);
    }
  });
  if (filled !== size) refuse(damagedWorkspace('The workspace'));
  for (const one of narrow) widen(...one);
  return value;
}

/** A search opens thousands of small packs, and preparing a statement costs more than running it. */
const selects = oncePer((db: Db) => ({
  id: db.prepare<[string], number>('SELECT id FROM packs WHERE sha256 = ?').pluck(),
  head: db.prepare<[number], Omit<Pack, 'chunks'>>('SELECT sha256, outline FROM packs WHERE id = ?'),
  chunks: db.prepare<[number], Buffer>('SELECT bytes FROM pack_chunks WHERE pack = ? ORDER BY position').pluck(),
}));

const idOfPack = (db: Db, sha256: string): number | undefined => selects(db).id.get(sha256);

/** Stores a pack and its parts, once for each hash, and gives its id. */
export function savePack(db: Db, { sha256, outline, chunks, parts = [] }: Pack): number {
  for (const part of parts) savePack(db, part);
  const known = idOfPack(db, sha256);
  if (known !== undefined) return known;
  const id = Number(
    db.prepare('INSERT INTO packs (sha256, outline) VALUES (?, ?)').run(sha256, outline).lastInsertRowid,
  );
  const insert = db.prepare('INSERT INTO pack_chunks VALUES (?, ?, ?)');
  chunks.forEach((chunk, position) => insert.run(id, position, chunk));
  return id;
}

export function loadPack(db: Db, id: number): Pack {
  const row = selects(db).head.get(id);
  if (!row) refuse(damagedWorkspace(db.name));
  return { ...row, chunks: selects(db).chunks.all(id) };
}

export const loadPackByHash = (db: Db, sha256: string): Pack =>
  loadPack(db, idOfPack(db, sha256) ?? refuse(damagedWorkspace(db.name)));

export const partsOfPack = ({ outline }: Pack): string[] => (JSON.parse(outline) as Partial<PackLabel>).parts ?? [];

/** Whether every part of a pack, however deep, is stored and has the hash that names it. `sound` are known to be so. */
export function hasSoundParts(db: Db, whole: Pack, sound = new Set<string>()): boolean {
  return partsOfPack(whole).every((sha256) => {
    if (sound.has(sha256)) return true;
    const id = idOfPack(db, sha256);
    const part = id === undefined ? undefined : loadPack(db, id);
    if (!part || packHash(part) !== sha256 || !hasSoundParts(db, part, sound)) return false;
    sound.add(sha256);
    return true;
  });
}
