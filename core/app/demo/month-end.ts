import { readFileSync } from 'node:fs';
import { isoDate } from '../../base/values/days.ts';
import { monthStart } from '../../engine/grain/lines.ts';
import { demoCheckout } from './checkout.ts';
import { AWAITED_BILL, type DemoDesk } from './desk.ts';
import { lastBilledDay, pjmMonth } from './settlement.ts';

const monthOf = (day: number): string => isoDate(day).slice(0, 7);

/** One month that was accrued, closed and then billed, and the next, which is calculated and has no bill yet. */
export async function demoMonthEnd(desk: DemoDesk): Promise<void> {
  const { call, as, file, today } = desk;
  const last = lastBilledDay(today);
  const before = monthStart(last) - 1;
  const on = (user: string, day: number, time: string): void => as(user, `${isoDate(day)}T${time}:00Z`);
  async function calculated(end: number): Promise<string> {
    on('analyst1', end + 2, '14:00');
    const { ours, bill } = await pjmMonth(desk, end);
    await call('calculations.calculate', { model: 'pjm', files: ours, by: 'day' });
    return bill.path;
  }

  const earlierBill = await calculated(before);
  on('approver1', before + 3, '15:00');
  await call('controls.propose', {
    change: { control: 'items', itemAccounts: [['OTHER', '5900']] },
    reason: 'Fees have an account of their own.',
  });
  await call('controls.propose', {
    change: { control: 'accounts', partyAccounts: [['OTHER', '5200']], partyPayables: [['OTHER', '2200']] },
    reason: 'Counterparties are kept apart from PJM.',
  });
  await call('monthEnd.journal', { month: monthOf(before), out: file('accrual.csv', '') });
  await call('ledger.close', { period: monthOf(before), reason: 'Month-end: accrued from our calculation.' });
  on('analyst1', before + 7, '16:00');
  await call('ledger.import', { files: [earlierBill] });
  await call('ledger.journal', { out: file('journal.csv', '') });

  file(AWAITED_BILL, readFileSync(await calculated(last)));
  await demoCheckout({ ...desk, today: isoDate(last + 3) });
}
