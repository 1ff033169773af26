import { createWriteStream, existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LIMITS, pastLimit } from '../limits.ts';
import type { Host } from './host.ts';

function filesAt(path: string): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

/** A browser's stand-in for file dialogs: a private temporary folder for what goes up and what comes down. */
export class Exchange {
  readonly #host: Host;
  readonly #folder = mkdtempSync(join(tmpdir(), 'tieout-'));
  readonly #reserved: string[] = [];
  readonly #ready = new Set<string>();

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

  /** The files that a command has written to the places named in its input. Each may be downloaded once. */
  outputsOf(input: unknown): string[] {
    const text = JSON.stringify(input ?? null);
    const files = this.#reserved.filter((path) => text.includes(JSON.stringify(path))).flatMap(filesAt);
    for (const file of files) this.#ready.add(file);
    return files;
  }

  take(path: string): boolean {
    return this.#ready.delete(path);
  }

  close(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Each file has a folder to itself, so that it can keep its name. */
  #newPath(name: string): string {
    return join(mkdtempSync(join(this.#folder, 'file-')), name.replace(/[\\/:\0]|^\.*$/g, '-'));
  }
}
