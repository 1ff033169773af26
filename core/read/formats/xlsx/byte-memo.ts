import { TextBuilder } from '../../../base/tables/text-builder.ts';

const MOST_ENTRIES = 2 ** 14;

/** Remembers what was made of some bytes, with no string for a key. When it is full, it starts afresh. */
export class ByteMemo<Value> {
  #keys = new TextBuilder();
  #values: (Value | undefined)[] = [undefined];
  #asked = 0;

  get(words: DataView, start: number, end: number): Value | undefined {
    if (this.#values.length > MOST_ENTRIES) [this.#keys, this.#values] = [new TextBuilder(), [undefined]];
    this.#asked = this.#keys.codeOfBytes(words, start, end);
    if (this.#asked === this.#values.length) this.#values.push(undefined);
    return this.#values[this.#asked];
  }

  /** Keeps a value for the bytes that were last asked for. */
  keep(value: Value): Value {
    return (this.#values[this.#asked] = value);
  }
}
