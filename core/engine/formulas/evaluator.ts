import { Lack, type Value } from './value.ts';

/** Where a compiled formula is being worked out. Whoever runs it moves this, and calls it again. */
export interface Cursor {
  row: number;
  /** In a calculation: the instant at which the hour or interval starts, and its length. */
  start: number;
  seconds: number;
}

export type Evaluator = () => Value;

/** An operation that needs every argument: a lack is passed on, and otherwise a blank gives a blank. */
export function needingAll<Result>(
  operation: (...args: never[]) => Result,
  args: readonly (() => unknown)[],
): () => Result | Lack | null {
  const apply = operation as (...values: unknown[]) => Result;
  const [first, second] = args;
  if (args.length === 1) {
    return () => {
      const a = first();
      return a === null || a instanceof Lack ? a : apply(a);
    };
  }
  if (args.length === 2) {
    return () => {
      const a = first();
      if (a instanceof Lack) return a;
      const b = second();
      return b instanceof Lack ? b : a === null || b === null ? null : apply(a, b);
    };
  }
  return () => {
    const values = args.map((argument) => argument());
    return values.find((value) => value instanceof Lack) ?? (values.includes(null) ? null : apply(...values));
  };
}

/** Works something out once for each distinct text of a column, or just once if there is no column. */
export function oncePerCode<T>(work: () => T, cursor: Cursor, codes?: Int32Array): () => T {
  const known: (T | undefined)[] = [];
  return () => {
    const code = codes ? codes[cursor.row] : 0;
    const value = known[code];
    return value === undefined ? (known[code] = work()) : value;
  };
}
