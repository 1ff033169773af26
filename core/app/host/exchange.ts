import {
  closeSync,
  createWriteStream,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { zipPieces } from '../../present/output/zip.ts';
import type { Host } from './host.ts';

function filesAt(path: string): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

const PIECE_BYTES = 1 << 20;

/** A file's bytes. It is removed once they have been read. */
function* drain(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r');
  try {
    for (;;) {
      const piece = Buffer.allocUnsafe(PIECE_BYTES);
      const size = readSync(file, piece);
      if (size === 0) return;
      yield piece.subarray(0, size);
    }
  } finally {
    closeSync(file);
    rmSync(path);
  }
}

/** A browser's stand-in for file dialogs: a private temporary folder for what goes up and what comes down. */
export class Exchange {
  readonly #host: Host;
  readonly #folder = mkdtempSync(join(tmpdir(), 'tieout-'));
  readonly #reserved: string[] = [];
  readonly #ready = new Map<string, Iterable<Uint8Array>>();

  constructor(host: Host) {
    this.#host = host;
  }

  async upload(name: string, size: number, content: AsyncIterable<Uint8Array>): Promise<string> {
    if (!(size <= LIMITS.textBytes)) pastLimit('textBytes', name);
    const path = this.#newPath(name);
    await pipeline(content, createWriteStream(path));
    this.#host.grant('read', [path]);
    return path;
  }

  /** A place for a command's output, be it a file or a folder. */
  reserve(name: string): string {
    const path = this.#newPath(name);
    this.#reserved.push(path);
    this.#host.grant('write', [path]);
    return path;
  }

  /** One download for each place in a command's input that it has written to. Several files make a zip. */
  outputsOf(input: unknown): string[] {
    const text = JSON.stringify(input ?? null);
    return this.#reserved
      .filter((place) => text.includes(JSON.stringify(place)))
      .flatMap((place) => {
        const files = filesAt(place);
        if (files.length === 0) return [];
        const entries = files.map((file) => ({
          name: relative(place, file).replaceAll(sep, '/'),
          pieces: drain(file),
        }));
        const path = files.length === 1 ? files[0] : `${place}.zip`;
        this.#ready.set(path, files.length === 1 ? entries[0].pieces : zipPieces(entries));
        return [path];
      });
  }

  /** A download's bytes, given only once. */
  take(path: string): Iterable<Uint8Array> | undefined {
    const bytes = this.#ready.get(path);
    this.#ready.delete(path);
    return bytes;
  }

  close(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Each file has a folder to itself, so that it can keep its name. */
  #newPath(name: string): string {
    return join(mkdtempSync(join(this.#folder, 'file-')), name.replace(/[\\/:\0]|^\.*$/g, '-'));
  }
}
