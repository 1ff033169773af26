/**
 * Remembers the codes that the dictionaries in JavaScript gave to short texts, so that few cells need ask. An entry has
 * the text, padded with zeros, which no text holds; then the number of its dictionary, and its code. A new entry pushes
 * out the older of its pair.
 */

export const LONGEST_KNOWN: usize = 24;
const ENTRY_BYTES = 32;
const PAIR_BITS = 16;

const entries = memory.data((2 * ENTRY_BYTES) << PAIR_BITS, 2 * ENTRY_BYTES);
/** Read from `LONGEST_KNOWN - length`, it has ones for the bytes of a text and zeros after them. */
const MASKS = memory.data<i64>([-1, -1, -1, 0, 0, 0]);

/** Adds a text to the dictionary that is being filled, unless it is there, and gives its code. */
export declare function codeOf(from: usize, to: usize): i32;

function holds(entry: usize, head: u64, middle: u64, tail: u64, dictionary: u32): bool {
  const difference = (load<u64>(entry) ^ head) | (load<u64>(entry, 8) ^ middle) | (load<u64>(entry, 16) ^ tail);
  return (difference | (load<u32>(entry, 24) ^ dictionary)) === 0;
}

export function knownCode(from: usize, to: usize, dictionary: u32): i32 {
  const mask = MASKS + LONGEST_KNOWN - (to - from);
  const head = load<u64>(from) & load<u64>(mask);
  const middle = load<u64>(from, 8) & load<u64>(mask, 8);
  const tail = load<u64>(from, 16) & load<u64>(mask, 16);
  const sum = head * 0x9e3779b97f4a7c15 + middle * 0xc2b2ae3d27d4eb4f + tail + dictionary;
  const pair = entries + 2 * ENTRY_BYTES * <usize>(((sum ^ (sum >> 32)) * 0xff51afd7ed558ccd) >> (64 - PAIR_BITS));
  if (inline.always(holds(pair, head, middle, tail, dictionary))) return load<i32>(pair, 28);
  if (inline.always(holds(pair + ENTRY_BYTES, head, middle, tail, dictionary)))
    return load<i32>(pair + ENTRY_BYTES, 28);
  const code = codeOf(from, to);
  v128.store(pair + ENTRY_BYTES, v128.load(pair));
  v128.store(pair + ENTRY_BYTES, v128.load(pair, 16), 16);
  store<u64>(pair, head);
  store<u64>(pair, middle, 8);
  store<u64>(pair, tail, 16);
  store<u32>(pair, dictionary, 24);
  store<i32>(pair, code, 28);
  return code;
}
