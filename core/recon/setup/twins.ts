import type { Fit } from './fit.ts';
import { wordsOf } from './names.ts';

/** What desks call the files of a source with such a name. */
const NICKNAMES = new Map([
  ['schedule', /\b(sched(ules?|uled)?|awards?|cleared|dam?|day ?ahead)\b/],
  ['meter', /\b(meter(s|ed|ing)?|actuals?|usage|rtm?|real ?time)\b/],
]);

/** 2 if a file's name has the source's in it, 1 if it has another word for that, and else 0. */
export function namesSource(fileName: string, source: string): number {
  const words = wordsOf(fileName.replace(/\d+/g, ' '));
  if (wordsOf(source).every((word) => [...words, ...wordsOf(fileName)].includes(word))) return 2;
  return Number(NICKNAMES.get(source)?.test(words.join(' ')) ?? false);
}

export interface Contender extends Fit {
  source: string;
  /** It was this source's under this very name in an earlier run (2), or under one like it (1). */
  history: number;
  named: number;
}

export interface Told {
  /** How the source was told from others that read the file just as well. */
  toldBy?: 'an earlier run' | 'its name' | 'its columns';
  /** The sources that it may be for, if nothing tells them apart. Someone must choose. */
  doubt?: string[];
}

function soleBest(all: readonly Contender[], scoreOf: (one: Contender) => number): Contender | undefined {
  const [first, second] = all.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return scoreOf(first) > scoreOf(second) ? first : undefined;
}

/** Of sources that all read a file, the one that it is for. Taking a meter for a schedule gives wrong figures and no error. */
export function tellApart(fitting: readonly Contender[]): Contender & Told {
  if (fitting.length === 1) return fitting[0];
  const byHistory = soleBest(fitting, ({ history }) => history);
  const byName = soleBest(fitting, ({ named }) => named);
  const byContent = soleBest(fitting, ({ filled = 0 }) => filled);
  const [chosen, rival] = new Set([byHistory ?? byName, byContent].filter((one) => one !== undefined));
  if (!chosen || rival) return { ...(chosen ?? fitting[0]), doubt: fitting.map(({ source }) => source) };
  return { ...chosen, toldBy: byName === chosen ? 'its name' : byHistory ? 'an earlier run' : 'its columns' };
}
