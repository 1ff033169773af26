import { contractOf, firstMonthOf, monthsIn } from './contract.ts';
import { MS_PER_DAY } from './days.ts';

const firstDayOfMonth = (month: number): number => Date.UTC(Math.floor(month / 12), month % 12, 1) / MS_PER_DAY;

/** The contract month that holds a day. */
export function monthOfDay(day: number): number {
  const date = new Date(day * MS_PER_DAY);
  return contractOf(date.getUTCFullYear() * 12 + date.getUTCMonth(), 1);
}

export const firstDayOf = (contract: number): number => firstDayOfMonth(firstMonthOf(contract));

export const lastDayOf = (contract: number): number => firstDayOfMonth(firstMonthOf(contract) + monthsIn(contract)) - 1;
