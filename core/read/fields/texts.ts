import { refuse } from '../../base/problem.ts';
import {
  asBuffer,
  BLANK,
  cellText,
  entryCount,
  isBlank,
  type Column,
  type IntegerColumn,
  type TextColumn,
} from '../../base/tables/column.ts';
import { entryReader, mapEntries } from '../../base/tables/entries.ts';
import { readContract, readPromptContract, whyNoContract } from '../../base/values/contract-text.ts';
import { fitsPattern, runawayPattern } from '../../base/values/pattern.ts';
import { canonicalCode, canonicalText, codeMapping } from '../../base/values/text.ts';
import type { Field } from './field.ts';
import type { FileContext } from './file-context.ts';
import { parseEntries } from './parse-entries.ts';

const [PLUS, POINT] = [43, 46];

const TESTED_AT_ONCE = 2 ** 16;

/** Whether the entries are visible ASCII already in canonical form, which bytes alone can show. */
function isCanonicalAscii({ bytes }: TextColumn, upperCase: boolean): boolean {
  const canonical = upperCase ? /^[!-`{-~]*$/ : /^[!-~]*$/;
  for (let at = 0; at < bytes.length; at += TESTED_AT_ONCE)
    if (!canonical.test(asBuffer(bytes).toString('latin1', at, at + TESTED_AT_ONCE))) return false;
  return true;
}

/** `51288.0` is `51288`. `1.07E+09` has lost digits, and could stand for any of millions of ids. */
function asWholeIds(column: TextColumn, field: Field, context: FileContext): TextColumn {
  if (!column.bytes.includes(POINT) && !column.bytes.includes(PLUS)) return column;
  const isWhole = (text: string): boolean => !/^\d(\.\d+)?E\+\d+$/.test(text);
  checkCells(column, field, context, isWhole, 'is a long id that a spreadsheet has rounded');
  return mapEntries(column, (text) => text.replace(/^(\d+)\.0+$/, '$1'));
}

export function typeTexts(raw: TextColumn, field: Field, context: FileContext): TextColumn {
  const mapping = field.mapping && codeMapping(field.mapping);
  const canonical = field.type === 'code' ? canonicalCode : canonicalText;
  const rewrite = (text: string): string => mapping?.get(canonicalCode(text)) ?? canonical(text);
  const spelled = !mapping && isCanonicalAscii(raw, field.type === 'code') ? raw : mapEntries(raw, rewrite);
  const column = field.mayBeNumber ? asWholeIds(spelled, field, context) : spelled;
  if (field.mayBeBlank) return column;
  for (let row = column.codes.indexOf(0); row >= 0; row = column.codes.indexOf(0, row + 1)) context.blank(row, field);
  return column;
}

/** `tradeDays` are those of the date that the field is `of`. */
export function typeContracts(
  raw: TextColumn,
  field: Field,
  tradeDays: Int32Array | undefined,
  context: FileContext,
): IntegerColumn {
  const contracts = parseEntries(raw, (text) => readContract(text, field.seasons) ?? readPromptContract(text));
  const unread = (row: number, why: string): number => {
    context.fault(row, field, cellText(raw, row), why);
    return BLANK;
  };
  const values = raw.codes.map((code, row) => {
    const contract = contracts[code];
    if (contract === undefined) return unread(row, whyNoContract(cellText(raw, row)));
    if (contract === null) context.blank(row, field);
    if (typeof contract !== 'function') return contract ?? BLANK;
    if (!tradeDays) return unread(row, 'needs a trade date, which the model must name in "of"');
    if (tradeDays[row] === BLANK) return unread(row, `needs the trade date in ${field.of}`);
    return contract(tradeDays[row], field.holidays ?? []) ?? unread(row, 'has no end within a month');
  });
  return { kind: 'contract', values };
}

/** The texts to test in a column: each entry once where it has entries, else each cell. */
interface Texts {
  count: number;
  textOf(index: number): string;
}

const textsIn = (column: Column, { rowCount }: FileContext): Texts =>
  column.kind === 'text'
    ? { count: entryCount(column), textOf: entryReader(column) }
    : { count: rowCount, textOf: (row) => cellText(column, row) };

/** `passes` has a verdict for each of the column's `Texts`. */
function faultCells(column: Column, field: Field, context: FileContext, passes: Uint8Array, why: string): void {
  const codes = column.kind === 'text' ? column.codes : undefined;
  if (!passes.includes(0, codes ? 1 : 0)) return;
  for (let row = 0; row < context.rowCount; row++) {
    if (!passes[codes ? codes[row] : row] && !isBlank(column, row))
      context.fault(row, field, cellText(column, row), why);
  }
}

function checkCells(
  column: Column,
  field: Field,
  context: FileContext,
  holds: (text: string) => boolean,
  why: string,
): void {
  const { count, textOf } = textsIn(column, context);
  const passes = new Uint8Array(count).map((_, index) => Number(holds(textOf(index))));
  faultCells(column, field, context, passes, why);
}

function checkPattern(column: Column, field: Field, pattern: string, context: FileContext): void {
  const { count, textOf } = textsIn(column, context);
  const shape = new RegExp(pattern);
  const fits = fitsPattern(shape, count, textOf, (index) =>
    refuse({
      ...runawayPattern(field.name, shape, textOf(index)),
      file: context.file,
      line: context.lines[column.kind === 'text' ? column.codes.indexOf(index) : index],
    }),
  );
  faultCells(column, field, context, fits, `does not fit ${pattern}`);
}

/** Checks a field's `pattern` and `values` on its canonical cells. A cell that fails keeps its value, to be found by. */
export function checkContract(column: Column, field: Field, context: FileContext): void {
  if (field.pattern !== undefined) checkPattern(column, field, field.pattern, context);
  if (field.values) {
    const allowed = new Set(field.values.map(field.type === 'code' ? canonicalCode : canonicalText));
    checkCells(
      column,
      field,
      context,
      (text) => allowed.has(text),
      `is not one of ${field.values.slice(0, 12).join(', ')}`,
    );
  }
}
