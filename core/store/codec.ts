/** How a value is spelled in a pack. Stored names are written out here, so they stay when those in memory change. */
export interface Codec<T> {
  write(value: T): unknown;
  /** Throws a `Misfit` if the stored value is not of this form. */
  read(stored: unknown): T;
}

export class Misfit extends Error {}

function misfit(wanted: string): never {
  throw new Misfit(wanted);
}

const asItIs = <T>(wanted: string, fits: (stored: unknown) => boolean): Codec<T> => ({
  write: (value) => value,
  read: (stored) => (fits(stored) ? (stored as T) : misfit(wanted)),
});

export const text = asItIs<string>('text', (stored) => typeof stored === 'string');
export const number = asItIs<number>('a number', (stored) => typeof stored === 'number');
export const flag = asItIs<boolean>('true or false', (stored) => typeof stored === 'boolean');
export const uint8s = asItIs<Uint8Array>('bytes', (stored) => stored instanceof Uint8Array);
export const uint16s = asItIs<Uint16Array>('16-bit numbers', (stored) => stored instanceof Uint16Array);
export const int32s = asItIs<Int32Array>('32-bit integers', (stored) => stored instanceof Int32Array);
export const uint32s = asItIs<Uint32Array>('32-bit numbers', (stored) => stored instanceof Uint32Array);
export const float64s = asItIs<Float64Array>('64-bit numbers', (stored) => stored instanceof Float64Array);

/** A value that is stored as another, for which there is a codec. */
export const via = <T, Stored>(
  codec: Codec<Stored>,
  write: (value: T) => Stored,
  read: (stored: Stored) => T,
): Codec<T> => ({ write: (value) => codec.write(write(value)), read: (stored) => read(codec.read(stored)) });

/** Integers that mostly rise by one, stored as their steps, which compress to almost nothing. */
export const risingInt32s: Codec<Int32Array> = via(
  int32s,
  (values) => values.map((value, at) => value - (at === 0 ? 0 : values[at - 1])),
  (steps) => {
    let sum = 0;
    return steps.map((step) => (sum += step));
  },
);

/** One of some words, each with its stored spelling. */
export function word<T extends string>(spellings: Record<T, string>): Codec<T> {
  const words = new Map(Object.entries(spellings).map(([name, stored]) => [stored, name as T]));
  return {
    write: (value) => spellings[value],
    read: (stored) => words.get(stored) ?? misfit(`one of ${[...words.keys()].join(' ')}`),
  };
}

export const optional = <T>(codec: Codec<T>): Codec<T | undefined> => ({
  write: (value) => (value === undefined ? undefined : codec.write(value)),
  read: (stored) => (stored === undefined || stored === null ? undefined : codec.read(stored)),
});

export const list = <T>(codec: Codec<T>): Codec<T[]> => ({
  write: (values) => values.map((value) => codec.write(value)),
  read: (stored) => (Array.isArray(stored) ? stored.map((item) => codec.read(item)) : misfit('a list')),
});

export const pair = <A, B>(first: Codec<A>, second: Codec<B>): Codec<[A, B]> => ({
  write: ([a, b]) => [first.write(a), second.write(b)],
  read: (stored) => (Array.isArray(stored) ? [first.read(stored[0]), second.read(stored[1])] : misfit('a pair')),
});

/** Values by a name that is data, such as a model's field. */
export function named<T>(codec: Codec<T>): Codec<Map<string, T>> {
  const entries = list(pair(text, codec));
  return {
    write: (values) => new Map(entries.write([...values]) as [string, unknown][]),
    read: (stored) => (stored instanceof Map ? new Map(entries.read([...stored])) : misfit('a map')),
  };
}

/** For every property, optional or not, its stored name and its codec. */
export type StoredFields<T> = { [Name in keyof Required<T>]: [stored: string, codec: Codec<T[Name]>] };

const fieldOf = (stored: unknown, name: string): unknown =>
  typeof stored === 'object' && stored !== null ? Reflect.get(stored, name) : misfit('a record');

export function record<T extends object>(fields: StoredFields<T>): Codec<T> {
  const all = Object.entries<[string, Codec<unknown>]>(fields);
  return {
    write: (value) => Object.fromEntries(all.map(([name, [as, codec]]) => [as, codec.write(Reflect.get(value, name))])),
    read(stored) {
      const entries = all.map(([name, [as, codec]]) => {
        try {
          return [name, codec.read(fieldOf(stored, as))];
        } catch (error) {
          throw error instanceof Misfit ? new Misfit(`${as}: ${error.message}`) : error;
        }
      });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
    },
  };
}

/** One of several records, told apart by their `kind`: for each, the stored word under "kind", and its codec. */
export function variant<T extends { kind: string }>(forms: {
  [Kind in T['kind']]: [stored: string, codec: Codec<Omit<T & { kind: Kind }, 'kind'>>];
}): Codec<T> {
  const byKind: Record<string, [string, Codec<object>]> = forms;
  const kinds = word(Object.fromEntries(Object.entries(byKind).map(([kind, [stored]]) => [kind, stored])));
  return {
    write: (value) => ({ kind: kinds.write(value.kind), ...(byKind[value.kind][1].write(value) as object) }),
    read(stored) {
      const kind = kinds.read(fieldOf(stored, 'kind'));
      return { kind, ...byKind[kind][1].read(stored) } as T;
    },
  };
}
