import { cellText } from '../../../base/tables/column.ts';
import { isoDate } from '../../../base/values/days.ts';
import { suspicionsOf } from '../../causes/find.ts';
import type { Cause, Finding } from '../../causes/suspicion.ts';
import { rowSpan } from '../../breaks/exceptions.ts';
import { keyCells } from '../../breaks/outline.ts';
import { annotationAt, STATES, targetsIn, type State } from '../../breaks/standing.ts';
import { idOf, leadOf, type Found, type Worklist } from '../../queue/worklist.ts';
import { impactsOf, moneyAt } from './impact.ts';

export interface Note {
  by: string;
  at: string;
  text: string;
}

/** A break as `breaks list` gives it. */
export interface Item {
  id: string;
  model: string;
  matcher: string;
  status: string;
  state: State;
  key: Record<string, string | null>;
  impact: string | null;
  cause: Cause | null;
  evidence: string | null;
  finding: Finding | null;
  firstSeen: string;
  ageDays: number;
  assignee: string | null;
  dispute: string | null;
  notes: Note[];
}

function notesOf(list: Worklist, wanted: Iterable<number>): Map<number, Note[]> {
  const notes = new Map(
    Iterator.from(wanted)
      .filter((one) => list.notes[one] > 0)
      .map((one) => [one, [] as Note[]]),
  );
  for (const annotation of notes.size > 0 ? list.annotations : []) {
    if (annotation.action !== 'break.note') continue;
    for (const one of targetsIn(list.breaks, annotation))
      notes.get(one)?.push({ by: annotation.by, at: annotation.at, text: annotation.text ?? '' });
  }
  return notes;
}

export function keyOf(found: Found): Item['key'] {
  const { shape, exceptions, exception } = leadOf(found);
  const [start, end] = rowSpan(exceptions.master, exception);
  const [side, row] =
    start < end ? (['master', start] as const) : (['matcher', rowSpan(exceptions.matcher, exception)[0]] as const);
  return Object.fromEntries(
    shape.key.map((field) => [
      field.name,
      (field[side] && cellText(keyCells(exceptions[side].table, side, field), row)) || null,
    ]),
  );
}

const MOST_IDS_A_SIDE = 3;

/** The ids that the files give to a break's first few rows, ours first. */
export function rowIdsOf(found: Found): string[] {
  const { shape, exceptions, exception } = leadOf(found);
  const ids = (['master', 'matcher'] as const).flatMap((side) => {
    const column = exceptions[side].table.columns.get(shape[side].id ?? '');
    const [start, end] = rowSpan(exceptions[side], exception);
    const length = Math.min(end - start, MOST_IDS_A_SIDE);
    return column ? Array.from({ length }, (_, at) => cellText(column, start + at)) : [];
  });
  return [...new Set(ids)].filter(Boolean);
}

export function itemsOf(list: Worklist, chosen: Int32Array): Item[] {
  const notes = notesOf(list, chosen);
  return Array.from(chosen, (one) => {
    const { section, shape, exceptions, exception } = leadOf({ list, one });
    const suspicions = suspicionsOf(section);
    const suspicion = suspicions.list[suspicions.of[exception]];
    return {
      id: idOf({ list, one }),
      model: list.model,
      matcher: shape.name,
      status: cellText(exceptions.status, exception),
      state: STATES[list.state[one]],
      key: keyOf({ list, one }),
      impact: moneyAt(impactsOf(list.breaks), one),
      cause: suspicion?.cause ?? null,
      evidence: suspicion?.evidence ?? null,
      finding: suspicion?.finding ?? null,
      firstSeen: isoDate(list.breaks.firstSeen[one]),
      ageDays: list.day - list.breaks.firstSeen[one],
      assignee: annotationAt(list, list.assignAnnotation[one])?.assignee ?? null,
      dispute: annotationAt(list, list.disputeAnnotation[one])?.dispute ?? null,
      notes: notes.get(one) ?? [],
    };
  });
}

export const itemOf = ({ list, one }: Found): Item => itemsOf(list, Int32Array.of(one))[0];
