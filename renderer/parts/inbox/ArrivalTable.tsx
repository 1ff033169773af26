import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { forWindow } from '../../../core/base/problem.ts';
import { showName, showNumber } from '../../../core/base/values/display.ts';
import { Badge } from '../Badge.tsx';
import { Button } from '../Button.tsx';
import { call } from '../call.ts';
import { Table, type TableColumn } from '../Table.tsx';
import { attempt } from '../toast.ts';
import { sweepNow } from './sweeps.ts';

const TONES = { late: 'critical', missed: 'warning', refused: 'critical', waiting: 'info' } as const;

type Report = OutputOf<'inbox.run'>;
type Row = Report['late'][number] & { kind: keyof typeof TONES; isEmptied: boolean };

export const unsettled = (report: Report): Row[] =>
  (['late', 'refused', 'missed', 'waiting'] as const).flatMap((kind) =>
    report[kind].map((item) => ({ ...item, kind, isEmptied: kind === 'late' && report.emptied.includes(item.rule) })),
  );

async function dismiss({ rule, file, date, isEmptied }: Row): Promise<void> {
  if (file !== null) await call('inbox.dismiss', { rule, files: [file] });
  else await call('inbox.excuse', { rule, isEmptied, dates: isEmptied || date === null ? [] : [date] });
  await sweepNow();
}

const COLUMNS: TableColumn<Row>[] = [
  { title: 'State', width: 96, cell: ({ kind }) => <Badge tone={TONES[kind]}>{showName(kind)}</Badge> },
  { title: 'Rule', cell: ({ rule }) => rule },
  { title: 'File', cell: ({ file }) => file },
  { title: 'Date', width: 96, cell: ({ date }) => date },
  { title: 'Why', cell: ({ reason }) => forWindow(reason) },
  {
    title: '',
    width: 80,
    cell: (row) =>
      (row.kind === 'refused' || row.kind === 'missed' || row.isEmptied) && (
        <Button
          compact
          aria-label={`Dismiss ${row.file ?? `${row.rule} of ${row.date}`}`}
          onClick={() => attempt(() => dismiss(row))}
        >
          Dismiss
        </Button>
      ),
  },
];

/** What is late, missed, refused or waiting, the worst first. */
export function ArrivalTable({ report, most }: { report: Report; most: number }): ReactNode {
  const rows = unsettled(report);
  return (
    <>
      <Table
        label="Late, refused and waiting files"
        columns={COLUMNS}
        rows={rows.slice(0, most)}
        empty="Nothing is late, refused or waiting."
      />
      {rows.length > most && <p className="muted padded">And {showNumber(rows.length - most)} more.</p>}
    </>
  );
}
