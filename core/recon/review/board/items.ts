import { cellText } from '../../../base/tables/column.ts';
import { isoDate } from '../../../base/values/days.ts';
import { suspicionsOf } from '../../causes/find.ts';
import type { Cause } from '../../causes/suspicion.ts';
import { rowSpan } from '../../breaks/findings.ts';
import { keyCells } from '../../breaks/shape.ts';
import { deedAt, STATES, targetsIn, type State } from '../../breaks/standing.ts';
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
  for (const deed of notes.size > 0 ? list.deeds : []) {
    if (deed.action !== 'break.note') continue;
    for (const one of targetsIn(list.breaks, deed))
      notes.get(one)?.push({ by: deed.by, at: deed.at, text: deed.text ?? '' });
  }
  return notes;
}

function keyOf(found: Found): Item['key'] {
  const { shape, findings, finding } = leadOf(found);
  const [start, end] = rowSpan(findings.master, finding);
  const [side, row] =
    start < end ? (['master', start] as const) : (['matcher', rowSpan(findings.matcher, finding)[0]] as const);
  return Object.fromEntries(
    shape.key.map((field) => [
      field.name,
      (field[side] && cellText(keyCells(findings[side].table, side, field), row)) || null,
    ]),
  );
}

export function itemsOf(list: Worklist, chosen: Int32Array): Item[] {
  const notes = notesOf(list, chosen);
  return Array.from(chosen, (one) => {
    const { section, shape, findings, finding } = leadOf({ list, one });
    const suspicions = suspicionsOf(section);
    const suspicion = suspicions.list[suspicions.of[finding]];
    return {
      id: idOf({ list, one }),
      model: list.model,
      matcher: shape.name,
      status: cellText(findings.status, finding),
      state: STATES[list.state[one]],
      key: keyOf({ list, one }),
      impact: moneyAt(impactsOf(list.breaks), one),
      cause: suspicion?.cause ?? null,
      evidence: suspicion?.evidence ?? null,
      firstSeen: isoDate(list.breaks.firstSeen[one]),
      ageDays: list.day - list.breaks.firstSeen[one],
      assignee: deedAt(list, list.assignDeed[one])?.assignee ?? null,
      dispute: deedAt(list, list.disputeDeed[one])?.dispute ?? null,
      notes: notes.get(one) ?? [],
    };
  });
}

export const itemOf = ({ list, one }: Found): Item => itemsOf(list, Int32Array.of(one))[0];
