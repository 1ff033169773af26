import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StandardFonts } from 'pdf-lib';
import { expect, test } from 'vitest';
import { extractPages } from '../../core/read/formats/pdf/extract.ts';
import { guideOf } from '../../core/read/formats/pdf/guide.ts';
import { readingsOf } from '../../core/read/formats/pdf/reading.ts';
import { pdf, type PrintRow } from './print.ts';

async function read(bytes: Uint8Array, layout = {}) {
  const pages = await extractPages({ bytes: new Uint8Array(bytes), file: 'a.pdf' });
  const [{ columns, lines, doubts }] = readingsOf(pages, { ...guideOf(undefined).layout, ...layout }, 'a.pdf');
  return { columns, lines, cells: lines.map(({ cells }) => cells), doubts: doubts.map(({ cause }) => cause) };
}
const written = (name: string) => read(readFileSync(join(import.meta.dirname, 'files', name)));

const HEAD = ['Deal', 'Description', 'Quantity', 'Price', 'Amount'];
const FIRST = ['A1', 'Firm energy', '10', '100.00', '1,000.00'];
const SECOND = ['A2', 'Energy sold', '(5)', '50.00', '(250.00)'];
const total = (label: string, amount: string) => [label, '', '', '', amount];

test.each(['writer.pdf', 'chromium.pdf'])(
  '%s gives its lines whole, over pages, sections and subtotals',
  async (name) => {
    const { columns, cells, doubts } = await written(name);
    expect([doubts, cells.length]).toEqual([[], 40]);
    expect(columns).toEqual(['Deal ID', 'Description', 'Quantity (MWh)', 'Price', 'Amount', 'counterparty', 'month']);
    const wrapped = 'Firm energy delivered at the western hub during peak hours, less scheduled outages and losses';
    expect(cells[39]).toEqual(['G020', wrapped, '16,000', '41.25', '(26,268.44)', 'Alder', '11/30/2026']);
    expect(new Set(cells.map(([, description]) => description)).size).toBe(3);
  },
);

test('cells that touch, as a spreadsheet prints them, are told apart', async () => {
  const { cells, doubts } = await written('calc.pdf');
  expect([doubts, cells.length, cells[0], cells[68]]).toEqual([
    [],
    69,
    ['2026-06-02', 'A1', '10.25', 'some text'],
    ['2026-06-14', 'A69', '707.25', 'some text'],
  ]);
});

test.each([{}, { turned: 'page' }, { turned: 'text' }, { font: StandardFonts.Courier }])(
  'sums carried forward and page furniture are no lines: %o',
  async (options) => {
    const pages = [
      ['Statement 12', HEAD, FIRST, total('Carried forward', '1,000.00')],
      ['Statement 12', HEAD, total('Brought forward', '1,000.00'), SECOND, total('Total', '$750.00')],
    ];
    expect(await read(await pdf(pages, options))).toMatchObject({
      doubts: [],
      lines: [
        { line: 1003, cells: FIRST },
        { line: 2004, cells: SECOND },
      ],
    });
  },
);

test.each<[string, PrintRow[], number]>([
  [
    'a tax under the subtotal',
    [HEAD, FIRST, total('Subtotal', '1,000.00'), total('Tax', '80.00'), total('Total', '1,080.00')],
    2,
  ],
  ['a total above the table', ['Amount due: $750.00', '', HEAD, FIRST, SECOND], 2],
  ['a total with no label', [HEAD, FIRST, SECOND, total('', '750.00')], 2],
  ['the word in a name', [HEAD, FIRST, ['A3', 'Total Gas swap', '1', '5.00', '5.00'], total('Total', '1,005.00')], 2],
  ['a line with no amount', [HEAD, FIRST, ['A3', 'Pending', '1', '5.00', 'TBD'], total('Total', '1,000.00')], 2],
  ['bank details below', [HEAD, FIRST, total('Total', '1,000.00'), total('Account', '12345678')], 1],
])('lines add up with %s', async (_, rows, count) => {
  const { doubts, lines } = await read(await pdf([rows]));
  expect([doubts, lines.length]).toEqual([[], count]);
});

test.each<[PrintRow[], string]>([
  [[HEAD, FIRST, SECOND, total('Total', '750.01')], 'is 750.01, but its 2 lines add up to 750.00: a gap of 0.01'],
  [[HEAD, FIRST, total('Subtotal', '900.00'), SECOND, total('Total', '750.00')], 'a gap of 100.00'],
  [[HEAD, FIRST, SECOND], 'prints no total'],
  [[HEAD, FIRST, total('Total bought', '1,000.00'), SECOND, total('Total sold', '(250.00)')], 'prints no total'],
  [['Amount due: $900.00', '', HEAD, FIRST, total('Total', '1,000.00')], 'outside the table'],
  [['Page 1 of 3', '', HEAD, FIRST, total('Total', '1,000.00')], 'It has 1 page'],
  [
    [HEAD, FIRST, FIRST, ['Deal', 'Description', 'Price', 'Quantity', 'Amount'], SECOND, total('Total', '1,750.00')],
    'another heading',
  ],
])('a table is doubted: %#', async (rows, cause) => {
  expect((await read(await pdf([rows]))).doubts).toEqual([expect.stringContaining(cause)]);
});

const CR_EDGES = { edges: [50, 130, -350, -420, -500, 540] };
const TWIN = ['A3', 'Total Gas swap', '10', '100.00', '1,000.00'];
const ONE = [HEAD, FIRST, total('Total', '1,000.00')];
const OTHER = [HEAD, SECOND, total('Total', '(250.00)')];
const box = (due: string) => [
  ['Invoice', 'Date', 'Terms', 'Account', 'Amount due'],
  ['7', '12/05/2026', 'Net', '8', due],
  '',
];

test.each<[string, PrintRow[][], string[], object?]>([
  [
    'a CR in a column of its own',
    [[HEAD, [...FIRST, 'CR'], [...total('Total', '1,000.00'), 'CR']]],
    [...FIRST.slice(0, 4), '1,000.00 CR', ''],
    CR_EDGES,
  ],
  [
    'figures overleaf',
    [
      [HEAD, FIRST, ['A2', 'Energy']],
      [HEAD, ['', 'sold', ...SECOND.slice(2)], total('Total', '750.00')],
    ],
    SECOND,
  ],
  [
    'an amount overleaf',
    [
      [HEAD, FIRST, ['A2', 'Energy', '(5)', '50.00']],
      [HEAD, ['', 'sold', '', '', '(250.00)'], total('Total', '750.00')],
    ],
    SECOND,
  ],
  ['the word total, and the sum so far', [[HEAD, FIRST, TWIN, total('Total', '2,000.00')]], TWIN],
  [
    'a dash for an amount',
    [[HEAD, FIRST, ['A2', 'Waived', '', '', '-'], total('Total', '1,000.00')]],
    ['A2', 'Waived', '', '', '-'],
  ],
  [
    'a total of tax',
    [[HEAD, FIRST, total('Subtotal', '1,000.00'), ['', '', '', 'Total tax', '80.00'], total('Total', '1,080.00')]],
    ['', 'Total tax', '', '', '80.00'],
  ],
  ['its total in a box above', [[...box('$750.00'), HEAD, FIRST, SECOND]], SECOND],
  [
    'debits and credits',
    [
      [
        ['Deal', 'Text', 'Quantity', 'Debit', 'Credit'],
        ['A1', 'Firm', '1', '9.00', ''],
        ['A2', 'Sold', '1', '', '2.00'],
        ['Total', '', '', '9.00', '2.00'],
        total('Net due', '7.00'),
      ],
    ],
    ['A2', 'Sold', '1', '', '2.00'],
  ],
])('the last line is whole, with %s', async (_, pages, last, options) => {
  const { doubts, cells } = await read(await pdf(pages, options));
  expect([doubts, cells.at(-1)]).toEqual([[], last]);
});

test.each<[string, PrintRow[][]]>([
  ['outside the table', [[...box('$1,900.00'), ...ONE]]],
  ['a gap of 1,000.00', [[HEAD, FIRST, TWIN, total('Total', '1,000.00')]]],
  ['as a copy', [ONE, ONE]],
  [
    'which lines are of which',
    [
      [...ONE, 'Counterparty: Alder'],
      [...OTHER, 'Counterparty: Birch'],
    ],
  ],
  [
    'which lines are of which',
    [
      ['Counterparty: Alder', ...ONE],
      ['Supplier: Birch', ...OTHER],
    ],
  ],
])('a total that fits is not enough: %s', async (cause, pages) => {
  expect((await read(await pdf(pages))).doubts).toEqual([expect.stringContaining(cause)]);
});

test('a layout moves boundaries, leaves rows out, and reverses signs', async () => {
  const bytes = await pdf([[HEAD, FIRST, total('Deposit held', '70.00'), SECOND, total('Total', '750.00')]]);
  expect(await read(bytes, { cuts: [120, 480], skipped: ['depositheld'], reversed: ['Amount'] })).toMatchObject({
    doubts: [],
    cells: [
      ['A1', 'Firm energy 10 100.00', '-1000.00'],
      ['A2', 'Energy sold (5) 50.00', '250.00'],
    ],
  });
});
