import type { ReactNode } from 'react';
import type { SampleRow } from '../../../core/recon/setup/read-as.ts';
import { Table, type TableColumn } from '../../parts/Table.tsx';

interface Props {
  label: string;
  /** The lines above the header. */
  titles?: readonly string[];
  columns: readonly { title: string; numeric?: boolean }[];
  rows: readonly SampleRow[];
}

const MOST_COLUMNS = 100;

export function SampleTable({ label, titles = [], columns, rows }: Props): ReactNode {
  const why: TableColumn<SampleRow> = {
    title: 'Why it is invalid',
    cell: ({ fault }) => (
      <span className="toned" data-tone="critical">
        {fault}
      </span>
    ),
  };
  const shown: TableColumn<SampleRow>[] = [
    { title: 'Line', numeric: true, width: 1, cell: ({ line }) => <span className="muted">{line}</span> },
    ...(rows.some(({ fault }) => fault) ? [why] : []),
    ...columns.slice(0, MOST_COLUMNS).map(({ title, numeric }, place) => ({
      title: title || `Column ${place + 1}`,
      numeric,
      cell: ({ cells }: SampleRow) => cells[place]?.slice(0, 200),
    })),
  ];
  return (
    <div className="samples scroll" tabIndex={0}>
      {titles.length > 0 && <p className="muted small truncate">Above the header: {titles.join(' · ')}</p>}
      <Table label={label} columns={shown} rows={rows} empty="The file has a header and no rows." />
    </div>
  );
}
