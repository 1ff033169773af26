/** The few values last asked for, each kept while the stamp of what it was made from stays the same. */
export class Cache<T> {
  readonly #size: number;
  readonly #kept = new Map<unknown, { stamp: unknown; value: T }>();

  constructor(size = 1) {
    this.#size = size;
  }

  /** `make` is given the key's outdated value, if there is one, to build on. A promise that fails is not kept. */
  get({ key, stamp }: { key?: unknown; stamp?: unknown }, make: (outdated?: T) => T): T {
    const known = this.#kept.get(key);
    const entry = known && known.stamp === stamp ? known : { stamp, value: make(known?.value) };
    this.#kept.delete(key);
    this.#kept.set(key, entry);
    for (const oldest of this.#kept.keys()) if (this.#kept.size > this.#size) this.#kept.delete(oldest);
    if (entry !== known && entry.value instanceof Promise)
      entry.value.catch(() => this.#kept.get(key) === entry && this.#kept.delete(key));
    return entry.value;
  }
}
