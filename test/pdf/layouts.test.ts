import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';
import { birchInvoice } from './print.ts';

const deals = { source: 'deals', path: join(import.meta.dirname, '../../assets/samples/checkout/deals.csv') };
const layout = {
  party: 'Birch',
  mark: 'Birch Gas Marketing',
  names: [
    ['Your ref', 'deal_id'],
    ['Charge', 'amount'],
  ],
  values: [{ column: 'counterparty', text: 'Birch' }],
};

test('a confirmation holds for one file and its runs, and a layout for the next month', async () => {
  const { call, file, path, records } = bureau();
  const november = file('november.pdf', await birchInvoice('November 2026', '478,720.00'));
  const run = (invoice: string) =>
    call('runs.reconcile', { model: 'checkout', files: [deals, { source: 'invoice', path: invoice }] });
  const settle = (more: object) => call('pdf.settle', { file: november, layout, remember: true, ...more });
  expect(await refusalOf(run(november))).toMatchObject({ code: 'pdf.unproved' });
  expect(await refusalOf(settle({}))).toMatchObject({ code: 'pdf.reason' });
  const reason = 'The total is mistyped';
  expect(await refusalOf(settle({ reason, layout: { ...layout, mark: 'Cedar' } }))).toMatchObject({ code: 'pdf.mark' });
  await settle({ reason });
  expect((await run(november)).warnings).toContainEqual(expect.stringMatching(/analyst1 confirmed.*gap of 100\.00/));

  await call('files.convert', {
    file: file('december.pdf', await birchInvoice('December 2026')),
    out: path('out.csv'),
  });
  expect(records('out.csv')[1]).toMatchObject({ deal_id: 'B02', counterparty: 'Birch', month: 'December 2026' });
  const january = file('january.pdf', await birchInvoice('January 2027', '478,720.00'));
  expect(await refusalOf(run(january))).toMatchObject({ code: 'pdf.unproved' });

  await call('pdf.forget', { party: 'Birch' });
  await settle({ reason, layout: { reversed: ['Charge'] }, remember: false });
  expect(await refusalOf(run(path('december.pdf')))).toMatchObject({ code: 'import.column' });
  expect(await call('audit.verify', {})).toMatchObject({ ok: true });
});
