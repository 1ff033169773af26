import { quoted, refuse } from '../base/problem.ts';
import { Misfit, type Codec } from './codec.ts';
import { loadPackByHash, pack, unpack, type Pack, type PackLabel } from './packs.ts';
import { damagedWorkspace } from './store-errors.ts';
import type { Db } from './workspace.ts';

type Reader<T> = Pick<Codec<T>, 'read'>;

/** `Old` is what older packs are read as, if that is not what is written. */
interface KindDeclaration<T, Old> {
  kind: string;
  /** Raise it with any change that an older Tieout would misread, and keep the codec that it had in `earlier`. */
  version: number;
  codec: Codec<T>;
  earlier?: Record<number, Reader<Old>>;
  /** Reads this kind's packs of workspace format 1, which name no kind or version. */
  format1?: Reader<Old>;
}

export interface PackKind<T, Old = T> {
  /** `parts` are the packs that the value names by hash: new ones, or the hashes of stored ones. */
  pack(value: T, parts?: readonly (Pack | string)[]): Promise<Pack>;
  unpack(stored: Pack): Promise<T | Old>;
  /** Opens a part of another pack. */
  open(db: Db, sha256: string): Promise<T | Old>;
}

function refuseUnreadable(cause: string): never {
  const { remedy } = damagedWorkspace('');
  refuse({ code: 'workspace.pack', cause, remedy: `The workspace is damaged. ${remedy}` });
}

function readerFor<T, Old>(declared: KindDeclaration<T, Old>, { kind, version }: Partial<PackLabel>): Reader<T | Old> {
  const wanted = `Stored data of the kind ${quoted(declared.kind)}`;
  if (kind === undefined)
    return declared.format1 ?? refuseUnreadable(`${wanted} was expected, but this names no kind.`);
  if (kind !== declared.kind) refuseUnreadable(`${wanted} was expected, but this is ${quoted(String(kind))}.`);
  if (typeof version !== 'number') refuseUnreadable(`${wanted} names no version.`);
  if (version === declared.version) return declared.codec;
  return (
    declared.earlier?.[version] ??
    refuse({
      code: 'workspace.newer',
      cause: `${wanted} is of version ${version}, which this Tieout cannot read. It writes version ${declared.version}.`,
      remedy: 'Update Tieout. The file has not been touched.',
    })
  );
}

/** Declares one kind of pack: the only way in which its values are stored and read. */
export function packKind<T, Old = T>(declared: KindDeclaration<T, Old>): PackKind<T, Old> {
  const { kind, version, codec } = declared;
  async function read(stored: Pack): Promise<T | Old> {
    const content = await unpack<Partial<PackLabel> & { value?: unknown }>(stored);
    const isLabelled = 'kind' in content || 'version' in content || 'value' in content;
    if (isLabelled && content.kind === undefined) refuseUnreadable(`Stored data names no kind.`);
    try {
      return readerFor(declared, content).read(isLabelled ? content.value : content);
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      refuseUnreadable(`Stored data of the kind ${quoted(kind)} is not in its form (${error.message} was expected).`);
    }
  }
  return {
    async pack(value, parts = []) {
      const hashes = [...new Set(parts.map((part) => (typeof part === 'string' ? part : part.sha256)))].sort();
      const label: PackLabel = { kind, version, parts: hashes };
      const packed = await pack({ ...label, value: codec.write(value) });
      return { ...packed, parts: parts.filter((part) => typeof part !== 'string') };
    },
    unpack: read,
    open: async (db, sha256) => read(loadPackByHash(db, sha256)),
  };
}
