import { oncePer } from '../../base/once.ts';
import { IntList, joined } from '../../base/tables/arrays.ts';
import type { Pack } from '../../store/packs.ts';
import {
  exceptionsAt,
  joinExceptions,
  noExceptions,
  NUMBERS,
  type Exceptions,
  type Section,
} from '../breaks/exceptions.ts';
import { HashIndex } from '../breaks/hash-index.ts';
import { absorb, hashColumn, hashRows, type Hashes } from '../breaks/hashes.ts';
import { matcherOutline } from '../breaks/section-codec.ts';
import { SIDES } from '../results/pairs.ts';
import { labelled } from '../runs/lines.ts';
import { queueChanges, type Chain, type ChangedList, type Picks, type QueueReader } from './read-changes.ts';
import { endedBlob, type PackedQueue, type Part, type Queue, type QueueRow } from './store.ts';

/** A milestone follows so many dates, or so many runs. */
const [MOST_DATES, MOST_RUNS] = [16, 64];
/** A snapshot follows so many milestones, or comes when the chain holds over twice the list's exceptions, and these. */
const [MOST_MILESTONES, SPARE_EXCEPTIONS] = [32, 1000];

/** A hash of all that is stored of each exception. */
const printsOf = oncePer((exceptions: Exceptions): Hashes => {
  const { count, status, reason, lastCause, impact } = exceptions;
  const prints = hashRows(count, [status, reason, lastCause, impact]);
  for (const numbers of NUMBERS.map((name) => exceptions[name]))
    for (let at = 0; at < count; at++) absorb(prints, at, 0, numbers[at]);
  for (const [number, side] of SIDES.entries()) {
    const { table, owner } = exceptions[side];
    const origins = table.origins.map((origin) =>
      JSON.stringify([origin.sha256, origin.member, origin.name, origin.layout]),
    );
    const rows = hashRows(
      owner.length,
      [...table.columns.values(), table.faults],
      hashColumn(labelled(origins, table.originOf)),
    );
    for (let row = 0; row < owner.length; row++) {
      absorb(rows, row, number, table.lines[row]);
      absorb(prints, owner[row], rows.high[row], rows.low[row]);
    }
  }
  return prints;
});

/** For each exception, the number of its like among the `offered`, laid end to end; -1 if there is none. */
function likesOf(exceptions: Exceptions, offered: readonly Exceptions[]): Int32Array {
  const likes = new Int32Array(exceptions.count).fill(-1);
  const runs = new Set(offered.flatMap(({ run }) => [...new Set(run)]));
  if (!exceptions.run.some((run) => runs.has(run))) return likes;
  const prints = offered.map(printsOf);
  const all = { high: joined(prints.map(({ high }) => high)), low: joined(prints.map(({ low }) => low)) };
  const [index, places] = [new HashIndex(all.low.length), new Int32Array(all.low.length)];
  for (let place = all.low.length - 1; place >= 0; place--) places[index.add(all, place)] = place;
  const own = printsOf(exceptions);
  return likes.map((_, exception) => places[index.find(own, exception)] ?? -1);
}

function spansOf(numbers: Int32Array): Int32Array {
  const spans = new IntList();
  for (let at = 0; at < numbers.length; at++) {
    if (numbers[at - 1] !== numbers[at] - 1) spans.push(numbers[at]);
    if (numbers[at + 1] !== numbers[at] + 1) spans.push(numbers[at] + 1);
  }
  return spans.view();
}

/** The list that a new one is told against, given the chain of the one nearest to it. */
function baseAmong({ links }: Chain, date: string, count: number): { base?: QueueRow; isMilestone: boolean } {
  const brought = links.reduce((sum, link) => sum + link.brought, 0);
  if (links.length === 0 || brought > 2 * count + SPARE_EXCEPTIONS) return { isMilestone: true };
  const last = links.findLastIndex(({ isMilestone }) => isMilestone);
  const dates = [...links.slice(last + 1).map(({ row }) => row.date), date];
  if (new Set(dates).size < MOST_DATES && dates.length < MOST_RUNS)
    return { base: links.at(-1)?.row, isMilestone: false };
  return { base: last < MOST_MILESTONES ? links[last].row : undefined, isMilestone: true };
}

const spelled = ({ shape }: Pick<Section, 'shape'>): string => JSON.stringify(matcherOutline.write(shape));

/** Gathers one part of a run's queues into one pack, with each exception that no base has stored once. */
class PartWriter {
  readonly #added: { shape: Section['shape']; pieces: Exceptions[] }[] = [];
  readonly #lists: ChangedList[] = [];
  readonly #reader: QueueReader;
  readonly #part: Part;

  constructor(reader: QueueReader, part: Part) {
    [this.#reader, this.#part] = [reader, part];
  }

  async add(queue: Queue, nearest: QueueRow | undefined): Promise<void> {
    const [{ date }, sections] = [queue, queue[this.#part]];
    const count = sections.reduce((sum, { exceptions }) => sum + exceptions.count, 0);
    const { base, isMilestone } = baseAmong(await this.#reader.chain(nearest, this.#part), date, count);
    const stored = await this.#reader.sections(base, this.#part);
    const picks = sections.map((section) => this.#pick(section, stored));
    const isSnapshot = picks.every(({ kept }) => kept === undefined);
    this.#lists.push({ date, sections: picks, ...(isSnapshot ? { isMilestone: true } : { base, isMilestone }) });
  }

  #pick({ shape, exceptions }: Section, stored: readonly Section[]): Picks {
    const spelling = spelled({ shape });
    const isAlike = (other: Pick<Section, 'shape'>): boolean => spelled(other) === spelling;
    if (!this.#added.some(isAlike)) this.#added.push({ shape, pieces: [] });
    const [added, kept] = [this.#added.findIndex(isAlike), stored.findIndex(isAlike)];
    const { pieces } = this.#added[added];
    const old = kept < 0 ? noExceptions(shape) : stored[kept].exceptions;
    if (old.count === 0 && pieces.length === 0 && exceptions.count > 0) {
      pieces.push(exceptions);
      return { added, spans: Int32Array.of(0, exceptions.count) };
    }
    const numbers = likesOf(exceptions, [old, ...pieces]);
    const keepsAny = numbers.some((like) => like >= 0 && like < old.count);
    const [fresh, next] = [new IntList(), pieces.reduce((count, piece) => count + piece.count, old.count)];
    for (let exception = 0; exception < numbers.length; exception++) {
      if (numbers[exception] >= 0) continue;
      numbers[exception] = next + fresh.length;
      fresh.push(exception);
    }
    if (fresh.length > 0) pieces.push(exceptionsAt(exceptions, fresh.view()));
    const spans = spansOf(numbers);
    return keepsAny ? { kept, added, spans } : { added, spans: spans.map((number) => number - old.count) };
  }

  finish(): Promise<Pack> {
    const added = this.#added.map(({ shape, pieces }) => ({
      shape,
      exceptions: joinExceptions(noExceptions(shape), ...pieces),
    }));
    return queueChanges.pack({ added, lists: this.#lists });
  }
}

/** Takes the queues that a run makes, oldest first, and gives them ready to store. */
export class QueueWriter {
  readonly #rows: readonly QueueRow[];
  readonly #open: PartWriter;
  readonly #closed: PartWriter;
  readonly #queues: Pick<PackedQueue, 'date' | 'ended'>[] = [];

  constructor(reader: QueueReader, rows: readonly QueueRow[]) {
    [this.#rows, this.#open, this.#closed] = [rows, new PartWriter(reader, 'open'), new PartWriter(reader, 'closed')];
  }

  async add(queue: Queue): Promise<void> {
    const [{ date }, ended] = [queue, endedBlob(queue.closed)];
    const nearest = this.#rows.findLast((row) => row.date <= date);
    await this.#open.add(queue, nearest);
    if (ended.length > 0) await this.#closed.add(queue, nearest?.date === date ? nearest : undefined);
    this.#queues.push({ date, ended });
  }

  async finish(): Promise<PackedQueue[]> {
    const closesAny = this.#queues.some(({ ended }) => ended.length > 0);
    const [open, closed] = await Promise.all([this.#open.finish(), closesAny ? this.#closed.finish() : undefined]);
    return this.#queues.map((queue) => ({ ...queue, open, closed: queue.ended.length > 0 ? closed : undefined }));
  }
}
