import { Cache } from '../../base/cache.ts';
import { oncePer } from '../../base/once.ts';
import { ADVICE, quoted, refuse } from '../../base/problem.ts';
import type { Db } from '../../store/workspace.ts';
import { dayOfIso } from '../../base/values/days.ts';
import type { Breaks } from '../breaks/breaks.ts';
import { readAnnotations } from '../breaks/annotations.ts';
import type { Section } from '../breaks/exceptions.ts';
import { idsFromText, idText } from '../breaks/hashes.ts';
import { loadAll, loadOpen } from './ended.ts';
import { QueueReader } from './read-changes.ts';
import { latestQueueRow, modelsWithQueues, queueRows } from './store.ts';
import { standingOf, type Standing } from '../breaks/standing.ts';

/** A model's breaks after its latest business date, with all that people have done to them. */
export interface Worklist extends Standing {
  model: string;
  day: number;
  breaks: Breaks;
}

/** One break of a worklist. */
export interface Found {
  list: Worklist;
  one: number;
}

const keptBreaks = oncePer<Db, Cache<Promise<Breaks>>>(() => new Cache(Infinity));
const keptList = oncePer<Breaks, Cache<Worklist>>(() => new Cache());

/** `withEnded` adds the cleared and the long accepted, which means reading every date. */
export async function worklistOf(db: Db, model: string, withEnded = false): Promise<Worklist> {
  const [row, annotations] = [latestQueueRow(db, model), readAnnotations(db)];
  const [key, stamp] = [`${withEnded} ${model}`, `${row?.id} ${annotations.findLast(({ revives }) => revives)?.entry}`];
  const breaks = await keptBreaks(db).get({ key, stamp }, () =>
    (withEnded ? loadAll : loadOpen)(new QueueReader(db), queueRows(db, model), annotations),
  );
  const day = row ? dayOfIso(row.date) : 0;
  return keptList(breaks).get({ stamp: annotations }, () => ({
    model,
    day,
    breaks,
    ...standingOf(breaks, annotations),
  }));
}

export const allWorklists = (db: Db, withEnded = false): Promise<Worklist[]> =>
  Promise.all(modelsWithQueues(db).map((model) => worklistOf(db, model, withEnded)));

export const idOf = ({ list, one }: Found): string => idText(list.breaks.ids.keys, one);

/** The exception that speaks for a break. */
export const leadOf = ({ list: { breaks }, one }: Found): Section & { section: Section; exception: number } => {
  const section = breaks.sections[breaks.section[one]];
  return { ...section, section, exception: breaks.lead[one] };
};

/** All the exceptions that make up a break. */
export function exceptionsOf({ list: { breaks }, one }: Found): number[] {
  const owners = breaks.breakOf[breaks.section[one]];
  const own = [];
  for (let exception = -1; (exception = owners.indexOf(one, exception + 1)) >= 0;) own.push(exception);
  return own;
}

const SHORTEST_ID = 6;

function matchesIn(list: Worklist, id: string): Found[] {
  const { ids } = list.breaks;
  const whole = idsFromText([id.padEnd(16, '0')]);
  if (id.length === 16) return [{ list, one: ids.find(whole, 0) }].filter(({ one }) => one >= 0);
  const { high } = ids.keys;
  const near = high.keys().filter((one) => high[one] >>> 8 === whole.high[0] >>> 8);
  return Array.from(near, (one) => ({ list, one })).filter((found) => idOf(found).startsWith(id));
}

/** Finds breaks of any model by their ids, or by the start of them. Each is given once. */
export async function findBreaks(db: Db, ids: readonly string[]): Promise<Found[]> {
  const wanted = [...new Set(ids.map((id) => id.trim().toLowerCase()))];
  const isId = (id: string): boolean => id.length >= SHORTEST_ID && /^[0-9a-f]{1,16}$/.test(id);
  const among = (lists: Worklist[]): Found[][] =>
    wanted.map((id) => lists.flatMap((list) => (isId(id) ? matchesIn(list, id) : [])));
  let matches = among(await allWorklists(db));
  if (matches.some(({ length }) => length === 0)) matches = among(await allWorklists(db, true));
  const odd = matches.findIndex(({ length }) => length !== 1);
  if (odd < 0) return [...new Map(matches.map(([found]) => [idOf(found), found])).values()];
  refuse({
    code: 'break.unknown',
    cause: `${matches[odd].length === 0 ? 'No break has the id' : 'Several breaks have ids that begin'} ${quoted(wanted[odd])}.`,
    remedy: `${ADVICE.breakId}, or at least its first ${SHORTEST_ID} characters.`,
  });
}
