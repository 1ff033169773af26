import { refuse } from '../../base/problem.ts';
import { joined, sequence } from '../../base/tables/arrays.ts';
import { flag, list, number, optional, record, risingInt32s, text, via } from '../../store/codec.ts';
import { packKind } from '../../store/pack-kind.ts';
import { loadPack } from '../../store/packs.ts';
import { damagedWorkspace } from '../../store/store-errors.ts';
import type { Db } from '../../store/workspace.ts';
import { exceptionsAt, joinExceptions, THIS_RUN, type Exceptions, type Section } from '../breaks/exceptions.ts';
import { section } from '../breaks/section-codec.ts';
import { queueRowOf, type Part, type QueueName, type QueueRow } from './store.ts';

/** One matcher's exceptions in one list. Those of the base's section `kept` are numbered first, then the pack's `added`. */
export interface Picks {
  kept?: number;
  added: number;
  /** The numbers of its exceptions, as the start and end of each span. */
  spans: Int32Array;
}

/** One date's open or closed exceptions, told as changes to another queue's. With no base it is a snapshot. */
export interface ChangedList {
  date: string;
  base?: QueueName;
  /** Its base is the milestone before it, or a snapshot, so that the lists between them need not be read. */
  isMilestone: boolean;
  sections: Picks[];
}

/** What one run made of one part of the queue, for its own date and each later one. */
export interface QueueChanges {
  added: Section[];
  /** Absent in format 1, where `added` is one date's whole list. */
  lists?: ChangedList[];
}

const changedList = record<ChangedList>({
  date: ['date', text],
  base: ['base', optional(record<QueueName>({ madeBy: ['run', number], date: ['date', text] }))],
  isMilestone: ['milestone', flag],
  sections: [
    'sections',
    list(record<Picks>({ kept: ['kept', optional(number)], added: ['added', number], spans: ['spans', risingInt32s] })),
  ],
});

export const queueChanges = packKind<QueueChanges>({
  kind: 'queue',
  version: 1,
  codec: record<QueueChanges>({ added: ['added', list(section)], lists: ['lists', optional(list(changedList))] }),
  format1: via<QueueChanges, Section[]>(
    list(section),
    ({ added }) => added,
    (added) => ({ added }),
  ),
});

/** A section whose exceptions are not yet copied out: `places` counts through `pieces`, laid end to end. */
interface Traced {
  shape: Section['shape'];
  pieces: Exceptions[];
  places: Int32Array;
}

/** A stored list, followed back to its snapshot. */
export interface Chain {
  sections: Traced[];
  /** The lists that it is read from, the snapshot first and itself last, and how many exceptions each brought. */
  links: { row: QueueRow; isMilestone: boolean; brought: number }[];
}

function trace({ shape, exceptions }: Section, spans: Int32Array, base: Traced | undefined): [Traced, brought: number] {
  const { pieces = [], places = new Int32Array(0) } = base ?? {};
  const before = pieces.reduce((count, piece) => count + piece.count, 0);
  const offered = joined([places, sequence(exceptions.count).map((place) => before + place)]);
  let [count, brought] = [0, 0];
  for (let at = 0; at < spans.length; at += 2) count += spans[at + 1] - spans[at];
  const picked = new Int32Array(count);
  for (let at = 0, to = 0; at < spans.length; to += spans[at + 1] - spans[at], at += 2) {
    picked.set(offered.subarray(spans[at], spans[at + 1]), to);
    brought += Math.max(0, spans[at + 1] - Math.max(spans[at], places.length));
  }
  return [{ shape, pieces: brought > 0 || !base ? [...pieces, exceptions] : pieces, places: picked }, brought];
}

/** Reads stored queues, and opens no pack twice. Keep it for one piece of work, and do not change what it gives. */
export class QueueReader {
  readonly db: Db;
  readonly #packs = new Map<string, Promise<QueueChanges>>();
  readonly #chains = new Map<string, Promise<Chain>>();

  constructor(db: Db) {
    this.db = db;
  }

  async sections(row: QueueRow | undefined, part: Part): Promise<Section[]> {
    return (await this.chain(row, part)).sections.map(({ shape, pieces, places }) => ({
      shape,
      exceptions: exceptionsAt(joinExceptions(...pieces), places),
    }));
  }

  async chain(row: QueueRow | undefined, part: Part): Promise<Chain> {
    const pack = row?.[part] ?? null;
    if (!row || pack === null) return { sections: [], links: [] };
    return kept(this.#chains, `${row.id} ${part}`, () => this.#follow(row, part, pack));
  }

  async #follow(row: QueueRow, part: Part, pack: number): Promise<Chain> {
    const { added, lists } = await kept(this.#packs, `${row.madeBy} ${pack}`, () => this.#open(pack, row.madeBy));
    const whole = added.map(({ exceptions }, at) => ({ added: at, spans: Int32Array.of(0, exceptions.count) }));
    const own: Omit<ChangedList, 'date'> = lists
      ? (lists.find(({ date }) => date === row.date) ?? refuse(damagedWorkspace(this.db.name)))
      : { isMilestone: true, sections: whole };
    const baseRow = own.base && queueRowOf(this.db, own.base);
    if (own.base && !(baseRow && baseRow.id < row.id)) refuse(damagedWorkspace(this.db.name));
    const base = await this.chain(baseRow, part);
    const traced = own.sections.map((picks) => trace(added[picks.added], picks.spans, base.sections[picks.kept ?? -1]));
    const brought = traced.reduce((count, [, more]) => count + more, 0);
    return {
      sections: traced.map(([one]) => one),
      links: [...base.links, { row, isMilestone: own.isMilestone, brought }],
    };
  }

  async #open(pack: number, madeBy: number): Promise<QueueChanges> {
    const changes = await queueChanges.unpack(loadPack(this.db, pack));
    for (const { run } of changes.added.map(({ exceptions }) => exceptions))
      for (let at = 0; at < run.length; at++) if (run[at] === THIS_RUN) run[at] = madeBy;
    return changes;
  }
}

function kept<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
