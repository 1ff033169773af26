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

const TONES = { late: 'critical', refused: 'critical', waiting: 'info' } as const;

type Report = OutputOf<'inbox.run'>;
type Row = Report['late'][number] & { kind: keyof typeof TONES };

export const unsettled = (report: Report): Row[] =>
  (['late', 'refused', 'waiting'] as const).flatMap((kind) => report[kind].map((item) => ({ ...item, kind })));

async function dismiss(rule: string, file: string): Promise<void> {
  await call('inbox.dismiss', { rule, files: [file] });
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
    cell: ({ kind, rule, file }) =>
      kind === 'refused' &&
      file !== null && (
        <Button compact aria-label={`Dismiss ${file}`} onClick={() => attempt(() => dismiss(rule, file))}>
          Dismiss
        </Button>
      ),
  },
];

/** What is late, refused or waiting, the worst first. */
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
