import { distance } from 'fastest-levenshtein';
import { headerKey } from '../../read/rows/header.ts';

/** What settlement files mean by the words in their headers. The first that fits counts, so `Deal Price` is a price. */
const MEANINGS = {
  version: /\b(version|ver|revision|rev|amendment)\b/,
  side: /\b(side|direction|buy ?sell|b ?s|dir|bought sold)\b/,
  hour: /^(?!.*\b(mega|kilo)watt)(?=.*\b(hour|he|hr|hourending|stunde)\b)/,
  date: /\b(date|day|dt|datum|dated|timestamp|opday)\b/,
  fee: /\b(fees?|commission|comm|brokerage|tax|vat)\b/,
  price:
    /\b(price|px|prc|rate|lmp|preis|prijs|strike|unit cost|per (mwh|mmbtu|dth|unit))\b|(\$|usd|eur) (mwh|mmbtu|dth)/,
  quantity: /\b(volume|vol|qty|quantity|mwh?|kwh|lots?|size|mmbtu|dth|therms?|energy|menge|usage|units|contracts)\b/,
  category: /\b(type|category|class|kind|status|description|desc|line item|bli|(charge|billing) (code|name|id|item))\b/,
  amount: /\b(amount|amt|total|value|notional|charges?|cost|net|gross|usd|dollars|betrag|due)\b|\$/,
  counterparty:
    /\b(counterparty|counter party|cpty|cp|ctpy|party|customer|supplier|vendor|client|shipper|partner|company|firm|firma|payee)\b/,
  point: /\b(point|location|loc|p?node|hub|zone|bus|area|meter|site)\b/,
  contract: /\b(contract|month|period|strip|tenor|expiry|term|absolute|maturity)\b/,
  product: /\b(product|prod|instrument|commodity|symbol|ticker|market)\b/,
  source: /\b(source|system|origin)\b/,
  id: /\b(id|ref|reference|no|nr|num|number|deal|ticket|confirm|confirmation|invoice|trade|txn|transaction)\b|#/,
};

export type Meaning = keyof typeof MEANINGS;

export const wordsOf = (header: string): string[] =>
  header
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu}\p{Ll}|ID\b)/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+|[$#]/gu) ?? [];

export function meaningOf(header: string): Meaning | undefined {
  const text = wordsOf(header).join(' ');
  return (Object.keys(MEANINGS) as Meaning[]).find((meaning) => MEANINGS[meaning].test(text));
}

/** `dlv` and `deliv` are `delivery`, and `quanity` is `quantity`. */
function areAlike(one: string, other: string): boolean {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  if (short.length < 3) return short === long;
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return (at === short.length && short[0] === long[0]) || (short.length > 5 && distance(short, long) === 1);
}

/** How surely two headers name the same thing, from 0 to 1. */
export function likeness(one: string, other: string): number {
  if (headerKey(one) === headerKey(other)) return 1;
  const [ours, theirs] = [wordsOf(one), wordsOf(other)];
  const common = ours.filter((word) => theirs.some((their) => areAlike(word, their))).length;
  const shared = common / Math.max(ours.length, theirs.length, 1);
  const [meant, alsoMeant] = [meaningOf(one), meaningOf(other)];
  if (meant === undefined || alsoMeant === undefined) return 0.8 * shared;
  return meant === alsoMeant ? 0.6 + 0.35 * shared : 0.3 * shared;
}

/** The best of some scored pairs, using each thing on either side once. `partsOf` gives what a thing uses up. */
export function oneToOne<Pair extends { ours: unknown; theirs: unknown; score: number }>(
  pairs: readonly Pair[],
  partsOf: (thing: Pair['ours' | 'theirs']) => readonly unknown[] = (thing) => [thing],
): Pair[] {
  const [ours, theirs] = [new Set(), new Set()];
  return pairs
    .toSorted((a, b) => b.score - a.score)
    .filter((pair) => {
      const [here, there] = [partsOf(pair.ours), partsOf(pair.theirs)];
      if (here.some((part) => ours.has(part)) || there.some((part) => theirs.has(part))) return false;
      for (const part of here) ours.add(part);
      for (const part of there) theirs.add(part);
      return true;
    });
}

const MONTH =
  /(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])/g;

/** A file's name without what changes from day to day: `Acme 2026-06-01 (2).csv` is `acme *.csv`. */
export const namePattern = (name: string): string =>
  name
    .toLowerCase()
    .slice(0, 180)
    .replace(/ \(\d+\)(?=\.|$)/, '')
    .replace(MONTH, '*')
    .replace(/\d+|[[\]{}()!?+@\\]/g, '*')
    .replace(/\*[-_. *]*\*/g, '*');
