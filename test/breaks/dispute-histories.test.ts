import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { HEADER, late, line } from '../ledger/desk.ts';
import { seeded } from '../seed.ts';
import { breakDesk, trade } from './desk.ts';

const reason = 'Agreed';
const dollars = (cents: number) => (cents / 100 + 0).toFixed(2);
const within = (part: number, whole: number) => part >= Math.min(0, whole) && part <= Math.max(0, whole);

const expectRefusal = async (work, code) => expect((await refusalOf(work)).code).toBe(code);

/** Drives a workspace, and keeps each dispute's cents beside it from the figures that it was fed. */
function simpleDesk() {
  const desk = breakDesk();
  const book = new Map();
  const ledger = { seq: 0, posted: 1000 };
  let prices = [];
  const rest = ({ amount, recovered, writtenOff }) => amount - recovered - writtenOff;
  const open = (reference, amount, items) =>
    book.set(reference, { recovered: 0, writtenOff: 0, ...book.get(reference), amount, items });
  const load = (row) => desk.call('ledger.import', { files: [desk.file('pjm.csv', [HEADER, row])] });
  const chosen = (pick) => [...book][pick % book.size] ?? [];

  async function revise(size, verb, dispute = false) {
    await load(late(++ledger.seq, ledger.posted + size));
    const { id } = (await desk.call('review.list', {})).at(-1);
    const done = await desk.call('review.decide', { verb, lines: { ids: [id] }, dispute, reason });
    if (verb === 'approve') ledger.posted += size;
    return { id, ...done };
  }

  const steps = {
    async rerun({ theirs }) {
      prices = theirs;
      const rows = (own) => own.map((price, at) => trade(at + 1, { price: String(price) }));
      await desk.run('2026-06-02', rows([30, 30, 30]), rows(prices));
    },
    async claim({ pick }) {
      const reference = `R${pick % 2}`;
      const earlier = book.get(reference);
      const items = [...new Set([...(earlier?.items ?? []), pick % 3])];
      if (items.some((at) => prices[at] === 30)) return;
      const all = await desk.list('all');
      const ids = items.map((at) => all.find(({ key }) => Number(key.hour_ending) === 3 * (at + 1)).id);
      const amount = items.reduce((sum, at) => sum + (prices[at] - 30) * 10_000, 0);
      const sending = desk.call('disputes.package', { about: { breaks: { ids } }, reference, out: desk.path('c.zip') });
      const settled = earlier ? earlier.amount - rest(earlier) : 0;
      if (settled !== 0 && !within(items.length > earlier.items.length ? settled : earlier.amount, amount))
        return expectRefusal(sending, 'dispute.revision');
      await sending;
      open(reference, amount, items);
    },
    async protest({ size }) {
      open((await revise(size, 'approve', true)).dispute.reference, size * 100, []);
    },
    async rejectThenPay({ size }) {
      const { id } = await revise(size, 'reject');
      const sent = await desk.call('disputes.package', { about: { lines: [id] }, out: desk.path('c.zip') });
      open(sent.reference, size * 100, []);
      await revise(size, 'approve');
    },
    async recover({ pick, share }) {
      const [reference, own] = chosen(pick);
      if (!own || rest(own) === 0) return;
      const cents = Math.round(rest(own) * share);
      const recording = desk.call('disputes.recover', { reference, amount: dollars(cents), reason });
      if (cents === 0 || !within(cents, rest(own))) return expectRefusal(recording, 'dispute.amount');
      await recording;
      own.recovered += cents;
    },
    async writeOff({ pick }) {
      const [reference, own] = chosen(pick);
      if (!own || rest(own) === 0) return;
      await desk.call('disputes.writeOff', { reference, reason });
      own.writtenOff += rest(own);
    },
  };

  async function take(step) {
    await steps[step.verb](step);
    const listed = await desk.call('disputes.list', {});
    expect(
      Object.fromEntries(
        listed.map((one) => [one.reference, [one.amount, one.recovered, one.writtenOff, one.outstanding]]),
      ),
    ).toEqual(
      Object.fromEntries(
        [...book].map(([name, own]) => [name, [own.amount, own.recovered, own.writtenOff, rest(own)].map(dollars)]),
      ),
    );
    expect(listed.filter(({ reference, isOpen }) => !isOpen && rest(book.get(reference)) !== 0)).toEqual([]);
  }
  return { ...desk, take, start: () => load(line(0, ledger.posted)) };
}

const step = fc.record({
  verb: fc.constantFrom(...'rerun claim claim claim protest rejectThenPay recover recover recover writeOff'.split(' ')),
  pick: fc.nat(59),
  theirs: fc.array(fc.constantFrom(21, 28, 30, 33, 41, 47), { minLength: 3, maxLength: 3 }),
  size: fc.constantFrom(-75, 40, 600),
  share: fc.constantFrom(0.3, 0.3, 0.77, 1, 1.01, -0.5),
});

test('over any history, every disputed dollar is recovered, written off or outstanding', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 30 }), async ([first, ...rest]) => {
    const desk = simpleDesk();
    await desk.start();
    for (const one of [{ ...first, verb: 'rerun' }, ...rest]) await desk.take(one);
    expect((await desk.call('audit.verify', {})).problems).toEqual([]);
  });
  await fc.assert(property, seeded(3));
});
