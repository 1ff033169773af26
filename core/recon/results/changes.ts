import { endOfGroup } from '../../engine/matching/lines.ts';
import { isException, RECONCILED, type MatcherResult } from '../../engine/matching/result.ts';
import type { Side } from '../../engine/models/plan-types.ts';
import { IntList } from '../../base/tables/arrays.ts';
import { cellText } from '../../base/tables/column.ts';
import { linkRows, sharedFields, type Links } from './links.ts';
import { spanOf, valueOf, type Opened } from './opened.ts';
import { SIDES } from './pairs.ts';

export const CHANGES = ['appeared', 'cleared', 'changed', 'withdrawn'] as const;
export type ChangeKind = (typeof CHANGES)[number];

/** What became of the exceptions of one run in another. Each change names its two results by their first lines, or -1. */
export interface Changes {
  kinds: Uint8Array;
  before: Int32Array;
  after: Int32Array;
  /** 1 where no earlier change, nor an unchanged exception, leads to the same later result. */
  firstToReach: Int32Array;
  /** What differs in the rows, in words. */
  notes: string[];
  /** Exceptions that are in both runs just as they were. */
  unchanged: number;
}

const MOST_LINES_DESCRIBED = 10;

/** The first line of each exception. */
function* exceptionsOf({ lineCount, group, status }: MatcherResult): Generator<number> {
  for (let line = 0; line < lineCount; line = endOfGroup(group, line)) if (isException(status[line])) yield line;
}

const impactAt = ({ impact }: MatcherResult, line: number): string => (impact ? cellText(impact, line) : '');

/** One matcher in two runs, with its rows followed from one to the other. */
class Succession {
  readonly #before: Opened;
  readonly #after: Opened;
  readonly #links: Record<Side, Links>;
  readonly #fields: Record<Side, string[]>;

  constructor(before: Opened, after: Opened) {
    this.#before = before;
    this.#after = after;
    this.#links = { master: linkRows(before, after, 'master'), matcher: linkRows(before, after, 'matcher') };
    this.#fields = { master: sharedFields(before, after, 'master'), matcher: sharedFields(before, after, 'matcher') };
  }

  /** The result of the other run that has the first row of this one that is still there, master rows first. */
  follow(direction: 'forward' | 'backward', start: number): number {
    const [from, to] = direction === 'forward' ? [this.#before, this.#after] : [this.#after, this.#before];
    const end = endOfGroup(from.result.group, start);
    for (const side of SIDES) {
      const line = this.#links[side][direction].subarray(start, end).find((linked) => linked >= 0);
      if (line !== undefined) return spanOf(to.result, line)[0];
    }
    return -1;
  }

  isUnchanged(before: number, after: number): boolean {
    const [earlier, later] = [this.#before.result, this.#after.result];
    return (
      earlier.statuses[earlier.status[before]] === later.statuses[later.status[after]] &&
      impactAt(earlier, before) === impactAt(later, after) &&
      endOfGroup(earlier.group, before) - before === endOfGroup(later.group, after) - after &&
      this.describe(before, after, Infinity) === ''
    );
  }

  /** The rows that came, went or differ between two results, either of which may be -1. */
  describe(before: number, after: number, mostLines = MOST_LINES_DESCRIBED): string {
    const notes = new Set<string>();
    const linesOf = ({ result }: Opened, start: number, side: Side): number[] => {
      const count = start < 0 ? 0 : Math.min(endOfGroup(result.group, start) - start, mostLines);
      return Array.from({ length: count }, (_, at) => start + at).filter((line) => result[side][line] >= 0);
    };
    for (const side of SIDES) {
      const [{ forward, backward, same }, { name }] = [this.#links[side], this.#after.sources[side]];
      for (const line of linesOf(this.#before, before, side)) {
        if (forward[line] < 0) notes.add(`${name} row gone`);
        else if (same[line] === 0) notes.add(`${name} ${this.#differences(side, line, forward[line])}`);
      }
      for (const line of linesOf(this.#after, after, side)) {
        if (backward[line] < 0) notes.add(`new ${name} row`);
        else if (same[backward[line]] === 0) notes.add(`${name} ${this.#differences(side, backward[line], line)}`);
      }
    }
    return [...notes].join('; ');
  }

  #differences(side: Side, before: number, after: number): string {
    const cell = (opened: Opened, field: string, line: number): string =>
      valueOf(opened, side, field, opened.result[side][line]) || 'blank';
    return this.#fields[side]
      .map((field) => [field, cell(this.#before, field, before), cell(this.#after, field, after)])
      .flatMap(([field, was, is]) => (was === is ? [] : [`${field} ${was} → ${is}`]))
      .join(', ');
  }
}

const kindAfter = (status: number | undefined): ChangeKind =>
  status === RECONCILED ? 'cleared' : status !== undefined && isException(status) ? 'changed' : 'withdrawn';

/** Every exception of either run is in one change, or is unchanged. A run may lack the matcher. */
export function changesBetween(before: Opened | undefined, after: Opened | undefined): Changes {
  const succession = before && after && new Succession(before, after);
  const [kinds, earlier, later, firsts] = [new IntList(), new IntList(), new IntList(), new IntList()];
  const continued = new Uint8Array(after?.result.lineCount ?? 0);
  const notes: string[] = [];
  const add = (kind: ChangeKind, from: number, to: number): void => {
    kinds.push(CHANGES.indexOf(kind));
    earlier.push(from);
    later.push(to);
    firsts.push(Number(continued[to] === 0));
    notes.push(succession?.describe(from, to) ?? 'only one run has this matcher');
  };
  let unchanged = 0;
  for (const from of before ? exceptionsOf(before.result) : []) {
    const to = succession?.follow('forward', from) ?? -1;
    const kind = kindAfter(after?.result.status[to]);
    if (kind === 'changed' && !continued[to] && succession?.isUnchanged(from, to)) unchanged++;
    else add(kind, from, to);
    if (to >= 0) continued[to] = 1;
  }
  for (const to of after ? exceptionsOf(after.result) : [])
    if (!continued[to]) add('appeared', succession?.follow('backward', to) ?? -1, to);
  return {
    kinds: new Uint8Array(kinds.view()),
    before: earlier.view(),
    after: later.view(),
    firstToReach: firsts.view(),
    notes,
    unchanged,
  };
}
