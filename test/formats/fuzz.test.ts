import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../core/base/problem.ts';
import { bureau } from '../bureau.ts';
import * as samples from './samples.ts';
import { seeded } from '../seed.ts';

const shipped = (name) => readFileSync(join(import.meta.dirname, '../../assets/samples', name));

const TOKENS = [
  '"',
  '\n',
  '\r',
  ',',
  ';',
  '*',
  '~',
  '<',
  '>',
  '</',
  '{',
  '[',
  ']',
  '\\',
  '\0',
  '\x01',
  '=',
  '&#0;',
  '-',
  '1e999',
  '99999999999',
  '__proto__',
  '\xff',
];

const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(10_000)),
    cut: fc.constantFrom(0, 0, 1, 1, 4, 40),
    put: fc.oneof(fc.constantFrom('', ...TOKENS), fc.string({ maxLength: 3 })),
  }),
  { minLength: 1, maxLength: 4 },
);

const edited = (content, changes) =>
  changes.reduce((bytes, { at, cut, put }) => {
    const place = at % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, place), Buffer.from(put, 'latin1'), bytes.subarray(place + cut)]);
  }, Buffer.from(content));

const parts = samples.workbookParts(samples.dealRows());
const within = (part) => (changes) => samples.zipOf({ ...parts, [part]: edited(parts[part], changes) });
const whole = (content) => (changes) => edited(content, changes);

test.each([
  ['CSV', whole(samples.CSV)],
  ['XML', whole(samples.XML)],
  ['JSON', whole(samples.JSON_ARRAY)],
  ['JSON Lines', whole(samples.JSON_LINES)],
  ['X12 810', whole(samples.INVOICE)],
  ['X12 867', whole(samples.USAGE)],
  ['FIX', whole(samples.FIX_LOG.replaceAll('\x01', '|'))],
  ['a zip', whole(samples.zipOf({ 'a.csv': samples.CSV, 'b.csv': samples.CSV }))],
  ['a worksheet', within('xl/worksheets/sheet1.xml')],
  ["a workbook's styles", within('xl/styles.xml')],
  ["a workbook's list of sheets", within('xl/workbook.xml')],
  ['a PJM bill', whole(shipped('statement/pjm-bill.csv'))],
  ['a MISO statement', whole(shipped('statement/iso.xml'))],
])('%s, edited at random, gives a table or a refusal', async (_, make) => {
  const desk = bureau();
  const property = fc.asyncProperty(edits, async (changes) => {
    const input = { file: desk.file('in.dat', make(changes)), out: desk.path('out.csv') };
    const outcome = await desk.call('files.convert', input).catch((error) => error);
    const isOrderly =
      outcome instanceof Refusal ? /^(import|limit)\./.test(outcome.problem.code) : 'columns' in outcome;
    expect(isOrderly, outcome.stack).toBe(true);
  });
  await fc.assert(property, seeded(40));
});
