import { quoted } from '../../base/problem.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import { textInFormula } from '../../engine/formulas/rewrite.ts';
import { shareOf, type SeenColumn } from './columns.ts';
import { wordsOf } from './names.ts';

/** Readings that make one signed number of two columns. */

/** Words for the side that counts as positive, each with its opposite. */
const OPPOSITES = [
  ['B', 'S'],
  ['BUY', 'SELL'],
  ['BOUGHT', 'SOLD'],
  ['BOT', 'SLD'],
  ['PURCHASE', 'SALE'],
  ['P', 'S'],
  ['LONG', 'SHORT'],
  ['L', 'S'],
  ['KAUF', 'VERKAUF'],
  ['DEBIT', 'CREDIT'],
  ['DR', 'CR'],
  ['D', 'C'],
];

const NEARLY_ALL = 0.9;
const MOST_SIGNED = 6;

export const isNegative = (value: string): boolean => value.startsWith('-');

export const hasSigns = ({ type, values }: SeenColumn): boolean => type === 'decimal' && values.some(isNegative);

/** A column's words for each side; none if it is no side column. Unless its header says so, both must be seen. */
function sidesIn({ type, meaning, values }: SeenColumn): { positive: string[]; negative: string[] } | undefined {
  if (type !== 'code') return undefined;
  const seen = new Set(values.filter(Boolean));
  const whole = OPPOSITES.filter((words) => words.every((word) => seen.has(word)));
  const halves = meaning === 'side' ? [...seen].filter((word) => !whole.flat().includes(word)) : [];
  const pairs = [...whole, ...halves.flatMap((word) => OPPOSITES.filter((words) => words.includes(word)).slice(0, 1))];
  if (pairs.length === 0 && meaning === 'side' && seen.size === 2) pairs.push([...seen].sort());
  const [positive, negative] = [0, 1].map((place) => [...new Set(pairs.map((words) => words[place]))]);
  const known = new Set([...positive, ...negative]);
  return shareOf(values, (value) => known.has(value)) >= NEARLY_ALL ? { positive, negative } : undefined;
}

function signedBy(side: SeenColumn, size: SeenColumn, positive: string[], negative: string[]): SeenColumn[] {
  const sizesOf = (words: string[]): string[] => size.values.filter((_, row) => words.includes(side.values[row]));
  const hasOwnSigns = [positive, negative].some((words) => shareOf(sizesOf(words), isNegative) >= 0.5);
  if (hasOwnSigns || shareOf(size.values, isNegative) > 1 - NEARLY_ALL) return [];
  const values = size.values.map((value, row) => {
    if (value === '' || isNegative(value)) return '';
    if (negative.includes(side.values[row])) return value === '0' ? value : `-${value}`;
    return positive.includes(side.values[row]) ? value : '';
  });
  const combined: SeenColumn['combined'] = {
    // With a sign of its own, or an unknown side, nothing says which way a row goes, and so it is invalid.
    inputs: [
      { header: side.header, field: { type: 'code', values: [...positive, ...negative] } },
      { header: size.header, field: { type: 'decimal', optional: true, pattern: '^[^-]' } },
    ],
    formula([word, number]) {
      const tests = negative.map((one) => `${word} = ${textInFormula(one)}`);
      return `IF(${tests.length > 1 ? `OR(${tests.join(', ')})` : tests[0]}, -${number}, ${number})`;
    },
    told: `${quoted(size.header)} is read as negative where ${quoted(side.header)} is ${negative.map(quoted).join(' or ')}.`,
    isBySide: true,
  };
  const written = (row: number): string => `${side.written(row)} ${size.written(row)}`;
  return [{ ...size, values, written, field: {}, isSecondGuess: true, combined }];
}

function netOf(debit: SeenColumn, credit: SeenColumn): SeenColumn[] {
  const isFilled = (value: string): boolean => value !== '' && value !== '0';
  const rows = [...debit.values.keys()];
  if (shareOf(rows, (row) => isFilled(debit.values[row]) && isFilled(credit.values[row])) > 0.5) return [];
  // Some files write one of the two columns with a minus.
  const [debitSign, creditSign] = [debit, credit].map(({ values }, place) =>
    shareOf(values.filter(isFilled), isNegative) > 0.5 === (place === 0) ? -1 : 1,
  );
  const values = rows.map((row) => {
    const [owed, paid] = [debit.values[row], credit.values[row]];
    const net = new Exact(owed || 0).times(debitSign).plus(new Exact(paid || 0).times(creditSign));
    return owed + paid === '' ? '' : plain(net);
  });
  const header = `${debit.header} less ${credit.header}`;
  const combined: SeenColumn['combined'] = {
    inputs: [debit, credit].map((column) => ({ header: column.header, field: { type: 'decimal', optional: true } })),
    formula: ([owed, paid]) =>
      `IF(AND(ISBLANK(${owed}), ISBLANK(${paid})), "", ${debitSign < 0 ? '-' : ''}COALESCE(${owed}, 0) ${creditSign < 0 ? '-' : '+'} COALESCE(${paid}, 0))`,
    told: `${quoted(debit.header)} and ${quoted(credit.header)} are read as one amount, in which a credit is negative.`,
  };
  const uses = [debit.header, credit.header];
  const written = (row: number): string => values[row];
  return [
    {
      ...debit,
      header,
      type: 'decimal',
      meaning: 'amount',
      values,
      written,
      field: {},
      uses,
      isSecondGuess: true,
      combined,
    },
  ];
}

/**
 * Whether a reading may be held against a column of the other file. A side gives no sign where that file has sides of
 * its own. Nor does it against a column with no signs, unless that is a size and the file has no sign anywhere.
 */
export function signTest(otherFile: readonly SeenColumn[]): (own: SeenColumn, other: SeenColumn) => boolean {
  const [hasSides, signed] = [otherFile.some(sidesIn), otherFile.filter(hasSigns)];
  const isSize = ({ meaning }: SeenColumn): boolean => meaning === 'quantity' || meaning === 'amount';
  return (own, other) =>
    !own.combined?.isBySide ||
    (!hasSides && (signed.includes(other) || (signed.length === 0 && [own, other].some(isSize))));
}

const DEBIT = /\b(debits?|dr|soll|withdrawals?|(paid|money) out)\b/;
const CREDIT = /\b(credits?|cr|haben|deposits?|(paid|money) in)\b/;

/** Each size under each side column, and each debit column less each credit column. */
export function combinedReadings(columns: readonly SeenColumn[]): SeenColumn[] {
  const numbers = columns.filter(({ type, values }) => type === 'decimal' || !values.some(Boolean));
  const headed = (own: RegExp, other: RegExp): SeenColumn[] =>
    numbers
      .filter(({ header }) => own.test(wordsOf(header).join(' ')) && !other.test(wordsOf(header).join(' ')))
      .slice(0, 2);
  const [debits, credits] = [headed(DEBIT, CREDIT), headed(CREDIT, DEBIT)];
  const sizes = numbers.filter(
    ({ type, meaning }) => type === 'decimal' && [undefined, 'quantity', 'amount'].includes(meaning),
  );
  const signed = columns.values().flatMap((side) => {
    const words = sidesIn(side);
    return words
      ? sizes.slice(0, MOST_SIGNED).flatMap((size) => signedBy(side, size, words.positive, words.negative))
      : [];
  });
  return [
    ...signed.take(2 * MOST_SIGNED),
    ...debits.flatMap((debit) => credits.flatMap((credit) => netOf(debit, credit))),
  ];
}
