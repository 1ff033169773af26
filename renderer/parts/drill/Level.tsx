import { useEffect, useRef, type ReactNode } from 'react';
import { Table, type TableColumn } from '../Table.tsx';

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly TableColumn<Row>[];
  /** The row that takes the focus; if none fits, the first. */
  startsAt?(row: Row): boolean;
  onOpen(row: Row): void;
  onFocus?(row: Row): void;
  isCurrent?(row: Row): boolean;
}

/** One step of the drill. It takes the focus, so that the keys alone lead down and up. */
export function Level<Row>({ startsAt, onFocus, onOpen, ...table }: Props<Row>): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const first = Math.max(0, startsAt ? table.rows.findIndex(startsAt) : 0);
  useEffect(() => {
    const row = box.current?.querySelectorAll<HTMLElement>('tbody tr')[first];
    row?.focus();
    row?.scrollIntoView({ block: 'center' });
  }, [first]);
  const rowOf = (target: EventTarget): Row | undefined =>
    target instanceof HTMLTableRowElement ? table.rows[target.sectionRowIndex] : undefined;
  return (
    <div
      ref={box}
      className="drill-rows"
      onFocus={({ target }) => {
        const row = rowOf(target);
        if (row) onFocus?.(row);
      }}
      onKeyDown={({ key, target }) => {
        const row = key === 'ArrowRight' && rowOf(target);
        if (row) onOpen(row);
      }}
    >
      <Table {...table} onOpen={onOpen} empty="Nothing of ours is charged here." />
    </div>
  );
}
