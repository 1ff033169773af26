const NOT_ASCII = /[\u0080-\uffff]/;

/** Trimmed, Unicode NFC, with no-break spaces as spaces. */
export const canonicalText = (text: string): string =>
  (NOT_ASCII.test(text) ? text.normalize('NFC').replace(/[\u00a0\u2007\u202f]/g, ' ') : text).trim();

export function canonicalCode(text: string): string {
  const upper = canonicalText(text).toUpperCase();
  return NOT_ASCII.test(upper) ? upper.normalize('NFC') : upper;
}

/** A mapping for codes: looked up ignoring case, and giving codes. */
export const codeMapping = (mapping: Readonly<Record<string, string>>): Map<string, string> =>
  new Map(Object.entries(mapping).map(([from, to]) => [canonicalCode(from), canonicalCode(to)]));
