import type { KeyboardEvent, ReactNode } from 'react';

export interface TableColumn<Row> {
  title: string;
  cell(row: Row): ReactNode;
  numeric?: boolean;
  width?: number | string;
  /** For the last line. The core does the sum. */
  total?: ReactNode;
}

interface Props<Row> {
  label: string;
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  /** Makes each row a target for the mouse, the arrow keys and Enter. */
  onOpen?(row: Row): void;
  isCurrent?(row: Row): boolean;
  /** A sentence for when there are no rows. */
  empty?: string;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { previousElementSibling, nextElementSibling } = event.currentTarget;
  const next = event.key === 'ArrowDown' ? nextElementSibling : event.key === 'ArrowUp' && previousElementSibling;
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/** For a few rows, all at hand. Anything that can grow long belongs in a `DataGrid`. */
export function Table<Row>({ label, columns, rows, onOpen, isCurrent, empty }: Props<Row>): ReactNode {
  if (rows.length === 0 && empty) return <p className="muted padded">{empty}</p>;
  const cells = (content: (column: TableColumn<Row>) => ReactNode): ReactNode =>
    columns.map((column, place) => (
      <td key={place} className={column.numeric ? 'num' : undefined}>
        {content(column)}
      </td>
    ));
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ title, numeric, width }, place) => (
            <th key={place} scope="col" className={numeric ? 'num' : undefined} style={{ width }}>
              {title || <span className="unseen">Actions</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr
            key={place}
            aria-current={isCurrent?.(row)}
            tabIndex={onOpen && 0}
            onClick={({ target }) => (target as Element).closest('button, input, select, label') ?? onOpen?.(row)}
            onKeyDown={(event) => {
              if (event.target !== event.currentTarget) return;
              if (event.key === 'Enter') onOpen?.(row);
              else moveFocus(event);
            }}
          >
            {cells((column) => column.cell(row))}
          </tr>
        ))}
      </tbody>
      {columns.some(({ total }) => total !== undefined) && (
        <tfoot>
          <tr>{cells((column) => column.total)}</tr>
        </tfoot>
      )}
    </table>
  );
}
