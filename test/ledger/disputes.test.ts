import { expect, test } from 'vitest';
import { late, ledgerDesk, line } from './desk.ts';

async function deskWith(...lines) {
  const desk = ledgerDesk();
  await desk.load(...lines);
  return {
    ...desk,
    ids: (await desk.waiting()).map(({ id }) => id),
    preview: (verb, ...ids) => desk.call('review.preview', { verb, lines: { ids } }),
    pack: (...lines) => desk.call('disputes.package', { about: { lines }, out: desk.path('claim.zip') }),
    disputed: async () => (await desk.call('ledger.balance', {})).disputed,
  };
}

test('an undecided revision below a rejected one is in the dispute and its claim, until it is approved', async () => {
  const desk = await deskWith(line(0, 1000), late(1, 1100), late(2, 6100));
  const [first, second] = desk.ids;
  expect(await desk.preview('reject', second)).toMatchObject({
    rejected: { lines: 1, net: '5000.00' },
    disputed: '5100.00',
    undecided: { ids: [first], note: expect.stringContaining('undecided +$100.00') },
  });
  await desk.decide('reject', second);
  const sent = await desk.pack(second);
  expect([sent.amount, await desk.disputed()]).toEqual(['5100.00', '5100.00']);
  expect(sent.summary).toContain('1,100.00');

  expect((await desk.decide('approve', first)).warnings).toEqual([
    expect.stringContaining('from +$5,100.00 to +$5,000.00'),
  ]);
  expect(await desk.disputed()).toBe('5000.00');
  expect(await desk.call('disputes.list', {})).toMatchObject([{ amount: '5100.00', now: '5000.00' }]);
  expect(await desk.pack(second)).toMatchObject({ amount: '5000.00', reference: sent.reference });
});

test("a chain's dollars are claimed once, whichever of its rejected lines are named", async () => {
  const desk = await deskWith(line(0, 100), late(1, 300), late(2, 250), late(3, 260));
  const [first, second] = desk.ids;
  expect(await desk.decide('reject', first, second)).toMatchObject({
    rejected: { lines: 2, net: '150.00', gross: '250.00' },
    undecided: null,
    warnings: [expect.stringContaining('+$10.00 of 1 later line')],
  });
  for (const named of [[first], [second], [first, second]])
    expect(await desk.pack(...named)).toMatchObject({ amount: await desk.disputed(), count: 2 });
});

test('approving a revision above a rejected one warns that it posts the rejected dollars', async () => {
  const desk = await deskWith(line(0, 1000), late(1, 9000), late(2, 9010));
  await desk.decide('reject', desk.ids[0]);
  expect(await desk.preview('approve', desk.ids[1])).toMatchObject({
    net: '8010.00',
    disputed: '0.00',
    warnings: [expect.stringMatching(/posts the rejected \+\$8,000\.00 .* ends the dispute/)],
  });
});

test('a dismissed conflict has dollars, and no dispute', async () => {
  const desk = await deskWith(line(0, 100), line(1, 130), line(1, 140));
  expect(await desk.preview('reject', desk.ids[1])).toMatchObject({
    disputed: '0.00',
    warnings: ['This dismisses 1 conflict over +$40.00, with no dispute.'],
  });
});
