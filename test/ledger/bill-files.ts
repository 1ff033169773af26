/** A line is its item, its mark, its source month and whole dollars. Items from 2000 are credits. */
export type BillRow = [item: string, mark: string, source: string, amount: number];

const NAMES = { 1100: 'Network Service', 1200: 'Day-ahead Energy', 1400: 'Load Reconciliation', 2600: 'RPM Auction' };
const american = (date: string) => `${date.slice(5, 7)}/${date.slice(8) || '01'}/${date.slice(0, 4)}`;

export function billText(month: string, issued: string, rows: BillRow[]) {
  const section = (title: string, own: BillRow[]) => ({
    total: own.reduce((sum, row) => sum + row[3], 0),
    lines: [
      `${title},ADJ,BILLING LINE ITEM NAME,SOURCE BILLING PERIOD START,AMOUNT`,
      ...own.map(([item, mark, source, amount]) =>
        [item, mark, NAMES[item], source && american(source), amount].join(),
      ),
    ],
  });
  const charges = section(
    'CHARGES',
    rows.filter(([item]) => item < '2'),
  );
  const credits = section(
    'CREDITS',
    rows.filter(([item]) => item >= '2'),
  );
  return [
    'Report Name:,Monthly Billing Statement',
    'Customer Account:,Desk',
    `Final Billing Statement Issued:,${american(issued)} 10:15:00`,
    `Billing Period Start Date:,${american(month)}`,
    ...charges.lines,
    `,,Total Charges,,${charges.total}`,
    ...credits.lines,
    `,,Total Credits,,${credits.total}`,
    `,,Monthly Billing Net Total,,${charges.total - credits.total}`,
    ',,Previous Weekly Billing Net Total,,77',
    ',,Total Due,,5',
    'End of Report',
  ].join('\n');
}

export const MARCH = billText('2026-03', '2026-04-07', [
  ['1200', '', '', 1000],
  ['1100', '', '', 300],
  ['1400', '', '2026-01', 25],
  ['2600', '', '', 40],
]);
export const APRIL = billText('2026-04', '2026-05-07', [
  ['1200', '', '', 2000],
  ['1200', 'A', '2026-03', 180],
]);
export const MAY = billText('2026-05', '2026-06-05', [
  ['1200', '', '', 70],
  ['1200', 'A', '2026-03', -5],
]);
/** It changes one line, and drops network service. */
export const MARCH_AGAIN = billText('2026-03', '2026-04-20', [
  ['1200', '', '', 1100],
  ['1400', '', '2026-01', 25],
  ['2600', '', '', 40],
]);
