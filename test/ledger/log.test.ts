import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { late, ledgerDesk, line } from './desk.ts';

const found = async (desk, search, filters = []) =>
  (await desk.call('audit.entries', { view: { search, filters } })).map(({ summary }) => summary);

test('the log names the line that was decided, and finds it by node, day and amount', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 1000), late(1, 1600));
  await desk.decide('reject', (await desk.waiting())[0].id);
  for (const search of ['west', '2026-03-02', '1600', '1,600.00'])
    expect(await found(desk, search)).toContain(
      'Rejected 1 line · WEST DA 2026-03-02, sequence 1, $1,600.00 (+$600.00)',
    );
});

test('a write-off is found by the line that its dispute claimed', async () => {
  const desk = ledgerDesk();
  await desk.load(line(0, 1000), late(1, 1600));
  const lines = { ids: [(await desk.waiting())[0].id] };
  const { dispute } = await desk.call('review.decide', { verb: 'approve', lines, dispute: true, reason: 'Wrong' });
  await desk.call('disputes.writeOff', { reference: dispute.reference, reason: 'Lost' });
  expect(await found(desk, 'west')).toContainEqual(expect.stringMatching(/^Wrote off \$600.00 .* WEST DA 2026-03-02/));
});

test('a batch is found by the node of any of its lines', async () => {
  const desk = ledgerDesk();
  const nodes = Array.from({ length: 250 }, (_, place) => `BUS${1000 + place}`);
  await desk.load(...nodes.flatMap((node) => [line(0, 1, undefined, node), late(1, 2, node)]));
  await desk.call('review.decide', { verb: 'approve', lines: { view: {} }, reason: 'Finals' });
  expect(await found(desk, 'BUS1249')).toEqual([expect.stringContaining('Approved 250 lines')]);
});

test("the log keeps a break's key and its dollars of the time", async () => {
  const desk = ledgerDesk();
  const charges = (name, amount) => desk.file(name, ['operating_day,charge_code,amount', `2026-03-02,1375,${amount}`]);
  const run = (amount) =>
    desk.call('runs.reconcile', {
      model: 'statement',
      files: [
        { source: 'expected', path: charges('ours.csv', 100) },
        { source: 'iso', path: charges('theirs.csv', amount) },
      ],
    });
  await run(350);
  const [{ id }] = (await desk.call('breaks.list', {})).items;
  await desk.call('breaks.note', { breaks: { ids: [id] }, text: 'Asked PJM' });
  await run(900);
  expect(await found(desk, 'Asked 1375')).toEqual([expect.stringMatching(/· statement .*1375.*\$250\.00$/)]);
});

test('decisions in a format 1 workspace are named too, and a range of dates narrows the log', async () => {
  const desk = ledgerDesk();
  copyFileSync(join(import.meta.dirname, '../fixtures/format-1.tieout'), desk.workspacePath);
  const entries = await desk.call('audit.entries', { view: {} });
  for (const kind of [/^break\./, /^ledger\.approve/])
    expect(entries.find(({ action }) => kind.test(action)).summary).toMatch(/ · .*\$\d/);
  const dated = (test, day) => found(desk, '', [{ column: 'day', test, values: [day] }]);
  expect(await dated('atMost', '2020-01-01')).toEqual([]);
  expect(await dated('atLeast', '2020-01-01')).toHaveLength(entries.length);
});
