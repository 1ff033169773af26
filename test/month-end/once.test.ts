import { describe, expect, test } from 'vitest';
import { mayBeOneFirm } from '../../core/desk/accruals/firm-names.ts';
import { deal, dealsDesk, ratesText } from './desk.ts';

const said = (words) => expect.stringContaining(words);

describe('a corrected charge code', () => {
  const calculate = (desk, name, rates) =>
    desk.call('calculations.calculate', {
      model: 'pjm',
      files: [{ source: 'rates', path: desk.file(name, ratesText(rates, '2026-03-01', '2026-03-31')) }],
      period: '2026-03',
    });

  test.each([
    ['with the same amount counts once', { 1100: 10 }, { 1101: 10 }, '310.00', 0],
    ['beside other items counts once', { 1100: 10, 1200: 1 }, { 1101: 10, 1200: 2 }, '372.00', 0],
    ['with another amount leaves the old one as a gap', { 1100: 10, 1200: 1 }, { 1101: 11, 1200: 1 }, '372.00', 31],
    ['is not seen in books that are calculated apart', { 1100: 10 }, { 1101: 11 }, '651.00', 0],
    ['is not seen in an item that both have', { 1100: 10, 1101: 10 }, { 1101: 10 }, '620.00', 0],
    ['stands for one old code only', { 1100: 10, 1102: 10 }, { 1101: 10 }, '620.00', 0],
  ])('%s', async (_, first, second, total, gaps) => {
    const desk = dealsDesk();
    await calculate(desk, 'first.csv', first);
    await calculate(desk, 'second.csv', second);
    expect(await desk.accruals()).toMatchObject({ total, gaps });
  });

  test('in the same file is a gap, until the two are calculated together', async () => {
    const desk = dealsDesk();
    await desk.calculate({ 1100: 10 });
    await desk.calculate({ 1101: 11 });
    const warnings = [said('have a gap'), said('$310.00 of 1100 in calculation 1 is not accrued')];
    expect(await desk.accruals()).toMatchObject({ total: '341.00', gaps: 31, warnings });
    await desk.calculate({ 1100: 10, 1101: 11 });
    expect(await desk.accruals()).toMatchObject({ total: '651.00', gaps: 0, warnings: [] });
  });

  test("in the ISO's statement replaces ours on its days, and the next journal adds nothing", async () => {
    const desk = dealsDesk();
    await desk.calculate({ 1100: 10 });
    await desk.journal();
    const path = desk.file('report.csv', ['operating_day,charge_code,amount', '2026-03-01,1101,10']);
    const files = ['expected', 'iso'].map((source) => ({ source, path }));
    await desk.call('runs.reconcile', { model: 'statement', date: '2026-03-05', files });
    expect(await desk.lines()).toEqual(['PJM 1100 calculated 300.00 300.00', 'PJM 1101 statement 10.00 10.00']);
    expect(await desk.call('monthEnd.journal', { month: '2026-03', out: desk.path('next.csv') })).toMatchObject({
      net: '0.00',
    });
  });
});

describe('an invoice under a second spelling', () => {
  const deals = [deal(1, 'ALDER', 10), deal(2, 'BIRCH', 20)];

  test.each([
    ['ALDER LLC', 240, '720.00', 0],
    ['Alder Energy, Inc.', 250, '730.00', 31],
    ['AE TRADING', 240, '720.00', 31],
    ['CEDAR', 100, '820.00', 0],
  ])('such as %s for $%d gives %s, with %d days in doubt', async (party, amount, total, gaps) => {
    const desk = dealsDesk();
    await desk.invoice(deals, `"${party}"`, amount);
    expect(await desk.accruals()).toMatchObject({ total, gaps });
  });

  test('gives way to the corrected one of a later date', async () => {
    const desk = dealsDesk();
    await desk.invoice(deals, 'ALDER LLC', 250);
    await desk.invoice(deals, 'ALDER', 250, '2026-04-06');
    expect(await desk.lines()).toEqual([
      'ALDER Net of deals billed 250.00 250.00',
      'BIRCH Net of deals calculated 480.00 480.00',
    ]);
    expect((await desk.accruals()).gaps).toBe(0);
  });

  test('stands for its deals after they are renamed', async () => {
    const desk = dealsDesk();
    await desk.invoice(deals, 'ALDER', 250);
    await desk.net([deal(1, 'NORTHWIND', 10), deals[1]]);
    expect(await desk.accruals()).toMatchObject({ total: '730.00', gaps: 0 });
  });

  test.each([
    ['ALDER-POWER', 'Alder Power L.L.C.', true],
    ['ALDERPOWER', 'THE ALDER POWER CO', true],
    ['ALDR', 'ALDER', true],
    ['ALDER GAS', 'ALDER POWER', false],
    ['FIRM1', 'FIRM2', false],
    ['FIRM A', 'FIRM B', false],
    ['AEP', 'AES', false],
  ])('is suspected of %s and %s: %s', (one, other, expected) => {
    expect(mayBeOneFirm(one, other)).toBe(expected);
  });
});
