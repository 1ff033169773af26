import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { refuse } from '../problem.ts';
import { readyThread, threadCount } from '../threads/pool.ts';
import { refuseFileError } from './file-errors.ts';
import { isLargeFile, readSourceFile, type SourceFile } from './source-file.ts';

/** What an output holds: text, bytes, or pieces of either. A piece may be reused once the next is asked for. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The paths that the user chose in a dialog or dropped on the window. The command line may name any. */
export type Grants = 'any' | { read: string[]; write: string[] };

function identityOf(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? resolve(path) : `${dev}:${ino}`;
  } catch {
    return resolve(path);
  }
}

async function writeContent(path: string, content: Content): Promise<void> {
  const descriptor = openSync(path, 'w');
  try {
    const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    for await (const piece of pieces) writeFileSync(descriptor, piece);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

interface AccessOptions {
  onInput?(file: SourceFile): Promise<SourceFile>;
  onOutput?(temporary: string): void;
  /** Its large inputs then need not be compressed, while they are no burden on memory. */
  storesNoInput?: boolean;
}

const PLAIN_BYTES = 2 ** 28;

/** One command's way to the disk. Outputs wait under a temporary name until the whole command has succeeded. */
export class FileAccess {
  readonly #grants: Grants;
  readonly #workspace: string;
  readonly #options: AccessOptions;
  readonly #inputs = new Set<string>();
  readonly #staged = new Map<string, string>();
  #plainBytesLeft = PLAIN_BYTES;

  constructor(grants: Grants, workspace: string, options: AccessOptions = {}) {
    this.#options = options;
    this.#grants = grants;
    this.#workspace = workspace;
  }

  /** Refuses a path that the user did not choose. */
  allow(path: string, action: 'read' | 'write'): void {
    if (this.#grants === 'any' || this.#grants[action].includes(path)) return;
    refuse({
      code: 'file.notChosen',
      file: path,
      cause: 'This place was not chosen in the window.',
      remedy: 'Choose it in the file dialog, or drop the file on the window.',
    });
  }

  /** With `compressesLater`, a large file may be left plain. The caller passes it to `compressFiles` before storing it. */
  read(path: string, { compressesLater = false } = {}): Promise<SourceFile> {
    this.allow(path, 'read');
    return this.#read(path, this.#options.storesNoInput || (compressesLater && threadCount() > 1));
  }

  /** Starts a thread for any large file that is about to be read, while the caller still loads its own code. */
  expect(paths: readonly string[]): void {
    for (const path of paths) this.allow(path, 'read');
    if (paths.some(isLargeFile)) readyThread();
  }

  /** Reads a file that a chosen file names, such as a model's script. */
  readBeside(chosen: string, relativePath: string): Promise<SourceFile> {
    this.allow(chosen, 'read');
    return this.#read(resolve(dirname(chosen), relativePath));
  }

  async write(path: string, content: Content): Promise<void> {
    await this.#fill(this.reserve(path), path, content);
  }

  /** Writes a file into a chosen folder, which is made if need be. */
  async writeInto(folder: string, name: string, content: Content): Promise<void> {
    await this.#fill(this.reserveIn(folder, name), join(folder, name), content);
  }

  /** Claims a name in a chosen folder. An output that is written after a change is claimed before it, to be refused in time. */
  reserveIn(folder: string, name: string): string {
    this.allow(folder, 'write');
    return this.#stage(join(folder, name));
  }

  /** Whether a chosen folder has a file that this command leaves as it is. */
  leavesIn(folder: string, name: string): boolean {
    this.allow(folder, 'write');
    return !this.#staged.has(join(folder, name)) && existsSync(join(folder, name));
  }

  /** The temporary path of an output, for a library that must write the file itself. */
  reserve(path: string): string {
    this.allow(path, 'write');
    return this.#stage(path);
  }

  /** Gives every output its real name. */
  commit(): void {
    for (const [path, temporary] of this.#staged) {
      try {
        renameSync(temporary, path);
      } catch (error) {
        refuseFileError(error, path, 'write');
      }
      this.#staged.delete(path);
    }
  }

  /** Removes the outputs that were not committed. */
  discard(): void {
    for (const temporary of this.#staged.values()) rmSync(temporary, { force: true });
    this.#staged.clear();
  }

  #read(path: string, mayBePlain = false): Promise<SourceFile> {
    this.#inputs.add(identityOf(path));
    const takesPlain = (size: number): boolean => mayBePlain && (this.#plainBytesLeft -= size) >= 0;
    return readSourceFile(path, takesPlain).then(this.#options.onInput);
  }

  #stage(path: string): string {
    const identity = identityOf(path);
    const clash = identity === identityOf(this.#workspace) ? 'the workspace' : this.#inputs.has(identity) && 'an input';
    if (clash) {
      refuse({
        code: 'file.clash',
        file: path,
        cause: `The output would replace ${clash}.`,
        remedy: 'Choose another name.',
      });
    }
    try {
      mkdirSync(dirname(path), { recursive: true });
      // Found now, because a rename that fails later would come after the workspace has changed.
      if (statSync(path, { throwIfNoEntry: false })) closeSync(openSync(path, 'r+'));
    } catch (error) {
      refuseFileError(error, path, 'write');
    }
    const temporary = `${path}.${process.pid}.partial`;
    this.#staged.set(path, temporary);
    this.#options.onOutput?.(temporary);
    return temporary;
  }

  async #fill(temporary: string, path: string, content: Content): Promise<void> {
    try {
      await writeContent(temporary, content);
    } catch (error) {
      refuseFileError(error, path, 'write');
    }
  }
}
