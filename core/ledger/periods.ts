import { MS_PER_DAY } from '../base/values/days.ts';

/** Accounting periods as month numbers: 0 is January of year 0. */

export function periodOfDay(day: number): number {
  const date = new Date(day * MS_PER_DAY);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

export const lastDayOf = (period: number): number => new Date(0).setUTCFullYear(0, period + 1, 0) / MS_PER_DAY;

export const periodText = (period: number): string =>
  `${String(Math.floor(period / 12)).padStart(4, '0')}-${String((period % 12) + 1).padStart(2, '0')}`;

export const periodOfText = (text: string): number => Number(text.slice(0, 4)) * 12 + Number(text.slice(5)) - 1;

/** A function that works out each answer once: a million lines have a few hundred days. */
export function once<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) answers.set(key, (answer = work(key)));
    return answer;
  };
}
