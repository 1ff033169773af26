import { IntList, sequence } from '../../../base/tables/arrays.ts';
import { entryReader } from '../../../base/tables/entries.ts';
import type { Row } from '../../rows/raw-table.ts';
import type { Claim, Reach } from './reach.ts';
import type { Records } from './records.ts';
import type { ElementSet } from './tree.ts';

/** For each of `count` parents, the index of its first child; -1 if it has none. */
function firstChildren(parents: IntList, count: number): Int32Array {
  const first = new Int32Array(count).fill(-1);
  for (let child = parents.length - 1; child >= 0; child--) first[parents.items[child]] = child;
  return first;
}

/** For each record, the index of its first value of a reach; -1 if it has none. */
function valueIndexes(record: ElementSet, { values, up, down }: Reach): Int32Array {
  const indexes = sequence(record.parents.length);
  const follow = (links: Int32Array): void => {
    for (let i = 0; i < indexes.length; i++) if (indexes[i] >= 0) indexes[i] = links[indexes[i]];
  };
  let shape = record;
  for (let step = 0; step < up && shape.parent; step++, shape = shape.parent) follow(shape.parents.items);
  for (const child of down) {
    follow(firstChildren(child.parents, shape.parents.length));
    shape = child;
  }
  follow(firstChildren(values.owners, shape.parents.length));
  return indexes;
}

type CellWriter = (record: number, row: Required<Pick<Row, 'cells' | 'isNumber'>> & Row) => void;

/** A value given several times is joined, which for a needed field makes the row invalid. */
function cellWriter(record: ElementSet, claim: Claim | undefined, isNeeded: boolean): CellWriter {
  const sources = (claim?.sources ?? []).map((reach) => {
    const texts = reach.values.texts.finish();
    return {
      indexes: valueIndexes(record, reach),
      owners: reach.values.owners.view(),
      codes: texts.codes,
      textOf: entryReader(texts),
    };
  });
  return (index, row) => {
    let text = '';
    let isNumber = false;
    for (const { indexes, owners, codes, textOf } of sources) {
      const first = indexes[index];
      if (first < 0) continue;
      text = textOf(Math.abs(codes[first]));
      isNumber = codes[first] < 0;
      for (let next = first + 1; next < owners.length && owners[next] === owners[first]; next++) {
        isNumber = false;
        if (isNeeded) {
          row.fault = `${claim?.name} is given more than once`;
          break;
        }
        text += `; ${textOf(Math.abs(codes[next]))}`;
      }
      break;
    }
    row.cells.push(text);
    row.isNumber.push(isNumber);
  };
}

export interface RecordPlace {
  /** Which of the `Records` it is among, and its index there. */
  kind: number;
  index: number;
  line: number;
  column: number;
}

/** The records in the document's order. */
function* inOrder(shapes: readonly ElementSet[]): Generator<RecordPlace> {
  const next = shapes.map(() => 0);
  for (;;) {
    let first: RecordPlace | undefined;
    for (let kind = 0; kind < shapes.length; kind++) {
      const { lines, columns } = shapes[kind];
      const index = next[kind];
      if (index === lines.length) continue;
      const place = { kind, index, line: lines.items[index], column: columns.items[index] };
      if (!first || (place.line - first.line || place.column - first.column) < 0) first = place;
    }
    if (!first) return;
    next[first.kind]++;
    yield first;
  }
}

/** Each record, and the number that cites it: its line; or, if any two share a line, its place among the records. */
export function* citedRecords(shapes: readonly ElementSet[]): Generator<[cited: number, place: RecordPlace]> {
  let last = 0;
  const shareLines = inOrder(shapes).some(({ line }) => last === (last = line));
  let count = 0;
  for (const place of inOrder(shapes)) yield [shareLines ? ++count : place.line, place];
}

export function* recordRows(records: readonly Records[], isNeeded: boolean): Generator<Row> {
  const writers = records.map(({ shape, claims }) => claims.map((claim) => cellWriter(shape, claim, isNeeded)));
  for (const [line, { kind, index }] of citedRecords(records.map(({ shape }) => shape))) {
    const row = { cells: [], isNumber: [], line };
    for (const write of writers[kind]) write(index, row);
    yield row;
  }
}
