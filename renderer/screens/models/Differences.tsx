import type { ReactNode } from 'react';
import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { showNumber } from '../../../core/base/values/display.ts';
import { Table } from '../../parts/Table.tsx';
import { itemName } from './places.ts';
import type { TableRow } from './shapes.ts';

const MOST_SHOWN = 100;

interface Difference {
  place: string;
  before: string | undefined;
  after: string | undefined;
}

function* leavesOf(value: unknown, place: string): Generator<[place: string, text: string]> {
  if (typeof value !== 'object' || value === null) {
    if (value !== undefined) yield [place, String(value)];
  } else if ('rows' in value && Array.isArray(value.rows)) {
    // A table's rows are known by their keys and date, so that one put in the middle is one change.
    yield* leavesOf({ ...value, rows: undefined }, place);
    for (const { value: amount = '', to, ...known } of value.rows as TableRow[]) {
      const { from, ...keys } = known;
      const row = [...Object.values(keys), ...(from ? [`from ${from}`] : [])].join(' ');
      yield [`${place} › ${row || 'value'}`, to ? `${amount}, to ${to}` : String(amount)];
    }
  } else if (!Array.isArray(value)) {
    for (const [key, own] of Object.entries(value)) yield* leavesOf(own, place ? `${place} › ${key}` : key);
  } else if (value.some((item) => typeof item === 'object')) {
    const names = value.map(itemName);
    if (value.length > 1) yield [`${place}, in order`, names.join(' | ')];
    for (const [index, item] of value.entries()) {
      const isTwin = names.indexOf(names[index]) < index;
      yield* leavesOf(item, `${place} ${names[index]}${isTwin ? ` (${index + 1})` : ''}`);
    }
  } else if (value.length > 0) yield [place, value.join(' | ')];
}

export function differencesOf(earlier: ModelBundle | undefined, later: ModelBundle): Difference[] {
  const [before, after] = [earlier, later].map(
    (bundle) =>
      new Map([
        ...leavesOf(bundle?.model, ''),
        ...(bundle?.scripts ?? []).map(({ name, text }) => [`script ${name}`, text] as const),
      ]),
  );
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((place) => ({ place, before: before.get(place), after: after.get(place) }))
    .filter((one) => one.before !== one.after);
}

/** Every value that differs between two versions of a model. */
export function Differences({ earlier, later }: { earlier: ModelBundle | undefined; later: ModelBundle }): ReactNode {
  const rows = differencesOf(earlier, later);
  return (
    <>
      <Table
        label="Changes"
        rows={rows.slice(0, MOST_SHOWN)}
        empty="Nothing differs."
        columns={[
          { title: 'Setting', cell: ({ place }) => <span className="words">{place}</span> },
          { title: 'Was', cell: ({ before }) => <span className="words muted">{before}</span> },
          { title: 'Is', cell: ({ after }) => <span className="words">{after}</span> },
        ]}
      />
      {rows.length > MOST_SHOWN && <p className="muted padded">And {showNumber(rows.length - MOST_SHOWN)} more.</p>}
    </>
  );
}
