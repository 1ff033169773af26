import { isUtf8 } from 'node:buffer';
import { LIMITS } from '../../../base/limits.ts';
import { Markup } from './markup.ts';

/** A quick way through the element that a part repeats, such as a row. A property test holds it equal to the parser. */
export interface Shortcut {
  readonly element: string;
  /** How many elements are around it. */
  readonly depth: number;
  /** False while something is half read. */
  isReady(): boolean;
  /** Expects tags with a namespace prefix, such as `x:`. */
  usePrefix(prefix: string): void;
  /** Takes one whole element; or declines it, and keeps nothing of it. */
  take(markup: Markup): boolean;
}

export interface PartFeed {
  write(bytes: Uint8Array): void;
  /** Writes bytes that end in `>`. If that closes an element at the given depth, gives its name. */
  writeToClose(bytes: Uint8Array, depth: number): string | undefined;
}

/** `Markup` compares whole words. */
const READ_AHEAD = 4;

/**
 * Shares a piece of a part between a shortcut and the parser. The parser gets the first element, the last, and each that
 * is declined. What it never sees is whole elements between two others, so it still judges the part as a whole.
 */
export function writeWithShortcut(piece: Buffer, feed: PartFeed, shortcut: Shortcut): void {
  // A piece may start or end within a character. One that is no longer than a cell may be needs no test of that limit.
  const middle = piece.subarray(piece.indexOf('>') + 1, piece.lastIndexOf('>') + 1);
  if (piece.length > LIMITS.cellBytes || !isUtf8(middle)) return feed.write(piece);
  const { element, depth } = shortcut;
  const ending = Buffer.from(`${element}>`);
  const markup = new Markup(piece);
  let [at, last] = [0, -1];
  let prefix: string | undefined;
  // Where every element is declined, fewer and fewer are offered.
  for (let stride = 0, found = piece.indexOf(ending); found >= 0; found = piece.indexOf(ending, at + stride)) {
    const end = found + ending.length;
    const closed = feed.writeToClose(piece.subarray(at, end), depth);
    markup.at = at = end;
    if (closed !== undefined && shortcut.isReady()) {
      if (prefix === undefined) {
        shortcut.usePrefix((prefix = /^\w{1,9}:/.exec(closed)?.[0] ?? ''));
        last = piece.subarray(0, -READ_AHEAD).lastIndexOf(`</${prefix}${element}>`);
      }
      while (at < last && shortcut.take(markup)) at = markup.at;
    }
    stride = at > end ? 0 : stride * 2 + 8;
  }
  feed.write(piece.subarray(at));
}
