import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BLANK, cellText } from '../../core/base/tables/column.ts';
import { textColumn } from '../../core/base/tables/text-builder.ts';
import { csvCell } from '../../core/base/values/inert-cell.ts';
import { fixedText, MAX_UNITS, unitsText } from '../../core/base/values/units.ts';
import { csvHashes } from '../../core/present/output/csv-hash.ts';
import { csvPieces } from '../../core/present/output/csv.ts';
import { writeUnits } from '../../core/present/output/digits.ts';
import { seeded } from '../seed.ts';

const written = (sheet) => Array.from(csvPieces(sheet), (piece) => Buffer.from(piece).toString()).join('');

function cellByCell({ columns, lines }) {
  const cell = ({ data, rows, fixed }, line) => {
    const row = rows ? rows[line] : line;
    const text = row < 0 ? '' : cellText(data, row);
    return fixed && text ? fixedText(data.units[row], data.scale) : csvCell(text);
  };
  const body = Array.from(lines, (line) => columns.map((column) => cell(column, line)));
  return [columns.map(({ title }) => title), ...body].map((cells) => `${cells.join()}\n`).join('');
}

const units = fc
  .tuple(fc.oneof(fc.integer({ min: -12, max: 12 }), fc.integer()), fc.nat(15), fc.constantFrom(0, 0, -1, 1))
  .map(([digits, zeros, step]) => digits * 10 ** zeros + step)
  .filter((value) => Math.abs(value) <= MAX_UNITS);

test('a number is written with the digits of its text', () => {
  const out = Buffer.alloc(64);
  const property = fc.property(units, fc.nat(12), fc.boolean(), (value, scale, fixed) => {
    const end = writeUnits(value, scale, fixed, new DataView(out.buffer, out.byteOffset), 3);
    expect(out.toString('latin1', 3, end)).toBe((fixed ? fixedText : unitsText)(value, scale));
  });
  fc.assert(property, seeded(10_000));
});

test.each([false, true])('so it is in a sheet, where fixed is %s', (fixed) => {
  const edges = [0, -0, 99_999_999, 100_000_000, -99_999_999, 10_000_000, MAX_UNITS, -MAX_UNITS, NaN];
  const property = fc.property(fc.array(units, { minLength: 100 }), fc.nat(20), (values, scale) => {
    const data = { kind: 'decimal', scale, units: Float64Array.from([...edges, ...values]) };
    const sheet = { columns: [{ title: 'n', data, fixed }], lines: Int32Array.from(data.units.keys()) };
    expect(written(sheet)).toBe(cellByCell(sheet));
  });
  fc.assert(property, seeded(200));
});

const columnsOf = (table, rows) => [
  { title: 'name', data: textColumn(table.map(([name]) => name)), rows },
  { title: 'day', data: { kind: 'date', values: Int32Array.from(table, ([, day]) => day) }, rows },
  ...[false, true].map((fixed) => ({
    title: 'price',
    data: { kind: 'decimal', scale: 3, units: Float64Array.from(table, ([, , price]) => price) },
    rows,
    fixed,
  })),
];

test('a sheet is written as it would be cell by cell, whatever rows its lines pick', () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab-=,"\né'), maxLength: 20 });
  const row = fc.tuple(name, fc.constantFrom(BLANK, 20_000, 20_031), fc.oneof(units, fc.constant(NaN)));
  const picks = fc.array(fc.integer({ min: -1, max: 5 }), { minLength: 12, maxLength: 12 });
  const table = fc.array(row, { minLength: 6, maxLength: 6 });
  const lines = fc.array(fc.nat(11), { maxLength: 600, size: 'max' });
  const property = fc.property(table, picks, picks, lines, (own, left, right, chosen) => {
    const columns = [left, right].flatMap((rows) => columnsOf(own, Int32Array.from(rows)));
    const sheet = { columns, lines: Int32Array.from(chosen) };
    expect(written(sheet)).toBe(cellByCell(sheet));
  });
  fc.assert(property, seeded(100));
});

test.each([
  ['lines of several blocks', 270_000, 1],
  ['cells longer than a piece', 20, 300_000],
  ['a few rows of a large dictionary', 5, 300_000],
])('so are %s', (_, count, length) => {
  const table = Array.from({ length: 11 }, (_row, row) => ['x'.repeat(length + row), BLANK, NaN]);
  const rows = Int32Array.from({ length: count }, (_line, line) => ((line * 7) % 12) - 1);
  const sheet = { columns: columnsOf(table, rows), lines: Int32Array.from(rows.keys()) };
  expect(written(sheet) === cellByCell(sheet)).toBe(true);
});

function hashOf(pieces) {
  const hash = createHash('sha256');
  for (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}

test('a block that is too large for the speller is written in halves', () => {
  const count = 20_001;
  const data = { kind: 'decimal', scale: 0, units: Float64Array.from({ length: count }, (_, row) => row % 10) };
  const columns = Array.from({ length: 900 }, () => ({ title: 'n', data }));
  const lines = Array.from(data.units, (digit) => `${`${digit},`.repeat(899)}${digit}\n`);
  expect(hashOf(csvPieces({ columns, lines: count }))).toBe(hashOf([`${'n,'.repeat(899)}n\n`, ...lines]));
});

test('two sheets can be written by turns', () => {
  const sheets = ['a', 'b'].map((mark) => ({
    columns: [{ title: mark, data: textColumn(Array.from({ length: 30_000 }, (_, row) => `${mark}${row}`.repeat(3))) }],
    lines: Int32Array.from({ length: 30_000 }, (_, line) => line),
  }));
  const [writers, texts] = [sheets.map(csvPieces), ['', '']];
  for (let turn = writers.map((one) => one.next()); !turn[0].done; turn = writers.map((one) => one.next()))
    turn.forEach(({ value }, at) => (texts[at] += Buffer.from(value)));
  expect(texts.map((text, at) => text === cellByCell(sheets[at]))).toEqual([true, true]);
});

test('a long sheet has the same hash when two threads share it', async () => {
  vi.stubEnv('TIEOUT_THREADS', '2');
  onTestFinished(() => vi.unstubAllEnvs());
  const table = Array.from({ length: 1000 }, (_, row) => [`"${row}`, 20_000 + row, row * 7]);
  const rows = Int32Array.from({ length: 300_000 }, (_, line) => ((line * 31) % 1001) - 1);
  const sheet = { columns: columnsOf(table, rows), lines: Int32Array.from(rows.keys()) };
  expect(await csvHashes([sheet])).toEqual([hashOf([cellByCell(sheet)])]);
});
