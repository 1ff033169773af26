import { useEffect, useRef, useState } from 'react';
import { problemOf } from '../../../../core/base/problem.ts';
import type { CellReading, ReadCells } from '../../../../core/recon/trials/table-cells.ts';
import { call } from '../../../parts/call.ts';
import type { Part } from '../part.ts';
import type { ModelTable } from '../shapes.ts';

const MOST_UNDONE = 100;

export interface GridCell {
  row: number;
  column: number;
}

/** What was last typed or pasted, and how it was read. */
export interface TableEntry extends ReadCells {
  /** How many rows it went over. */
  replaced: number;
  reread: (reading: CellReading) => void;
}

/** The rows with some cells written over them, as in a spreadsheet. A row that is left empty goes. */
function overwritten(rows: ModelTable['rows'], start: number, cells: ReadCells['rows']): ModelTable['rows'] {
  const written = cells
    .map((own, at) => Object.entries({ ...rows[start + at], ...own }).filter(([, text]) => text !== ''))
    .flatMap((own) => (own.length > 0 ? [Object.fromEntries(own)] : []));
  return [...rows.slice(0, start), ...written, ...rows.slice(start + cells.length)];
}

/** Changes to a table, each of which can be undone. */
export function useTableEdits(table: Part<ModelTable>) {
  const [earlier, setEarlier] = useState<ModelTable[]>([]);
  const [entry, setEntry] = useState<TableEntry>();
  const [refusal, setRefusal] = useState<string>();
  // The core reads the cells, and by the time that it answers the table may have changed.
  const latest = useRef(table);
  useEffect(() => void (latest.current = table));

  function show(next: ModelTable): void {
    setEntry(undefined);
    setRefusal(undefined);
    latest.current.set(next);
    latest.current = { ...latest.current, value: next };
  }
  function change(next: ModelTable): void {
    const { value } = latest.current;
    setEarlier((tables) => [...tables.slice(-MOST_UNDONE), value]);
    show(next);
  }
  function undo(): void {
    show(earlier[earlier.length - 1]);
    setEarlier(earlier.slice(0, -1));
  }

  /** With no start, the cells are new rows. `over` is the table that an earlier reading of them went into. */
  async function enter(
    text: string,
    isPaste: boolean,
    start?: GridCell,
    reading?: CellReading,
    over?: ModelTable,
  ): Promise<void> {
    try {
      const read = await call('models.readCells', {
        text,
        isPaste,
        keys: table.value.keys ?? [],
        column: start?.column ?? 0,
        reading,
      });
      const before = over ?? latest.current.value;
      const row = Math.min(start?.row ?? Infinity, before.rows.length);
      (over ? show : change)({ ...before, rows: overwritten(before.rows, row, read.rows) });
      const replaced = Math.min(read.rows.length, before.rows.length - row);
      setEntry({ ...read, replaced, reread: (other) => void enter(text, isPaste, start, other, before) });
    } catch (error) {
      const { cause, remedy } = problemOf(error);
      setRefusal(`${cause} ${remedy}`);
    }
  }
  return { change, enter, entry, refusal, setRefusal, undo: earlier.length > 0 ? undo : undefined };
}
