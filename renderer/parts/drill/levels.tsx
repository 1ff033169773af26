import { useState, type ReactNode } from 'react';
import { showMoney } from '../../../core/base/values/display.ts';
import type { DrillFigures, DrillNode } from '../../../core/recon/drill/figures.ts';
import { Loaded } from '../states.tsx';
import type { TableColumn } from '../Table.tsx';
import { useQuery } from '../use-query.ts';
import { Named, orDash, OWN_COLUMNS, Pager } from './cells.tsx';
import { Level } from './Level.tsx';
import { DRILL_PAGE, type Drilled } from './types.ts';

export const nodeTitle = (node: string): string => node || 'No node';

const THEIR_COLUMNS: TableColumn<DrillFigures>[] = [
  { title: 'Theirs', numeric: true, cell: ({ theirs }) => orDash(theirs, showMoney) },
  {
    title: 'Difference',
    numeric: true,
    cell: ({ difference }) =>
      difference === '0' ? (
        <span className="muted">{showMoney(difference)}</span>
      ) : (
        <strong>{orDash(difference, (known) => showMoney(known, { signed: true }))}</strong>
      ),
  },
];

interface TimesProps<Row> {
  title: 'Day' | 'Hour';
  rows: readonly Row[];
  nameOf(row: Row): string;
  cause: string | undefined;
  /** The one that the user has just come up from. */
  left: string | undefined;
  onOpen(row: Row): void;
}

export function Times<Row extends DrillFigures>({
  title,
  rows,
  nameOf,
  cause,
  left,
  onOpen,
}: TimesProps<Row>): ReactNode {
  const columns: TableColumn<Row>[] = [
    { title, cell: (row) => <Named name={nameOf(row)} isCause={nameOf(row) === cause} /> },
    ...OWN_COLUMNS,
    ...(rows.some(({ theirs }) => theirs !== null) ? THEIR_COLUMNS : []),
  ];
  const wanted = left ?? cause;
  const startsAt = (row: Row): boolean =>
    wanted === undefined ? row.lack !== null || (row.difference ?? '0') !== '0' : nameOf(row) === wanted;
  return <Level label={`${title}s`} rows={rows} columns={columns} startsAt={startsAt} onOpen={onOpen} />;
}

export interface HourOfLine {
  of: Drilled;
  line: Record<string, string>;
  day: string;
  hour: number;
}

interface NodesProps {
  at: HourOfLine;
  cause: string | undefined;
  left: string | undefined;
  onOpen(node: string): void;
}

export function Nodes({ at, cause, left, onOpen }: NodesProps): ReactNode {
  const [start, setStart] = useState<number>();
  const wanted = left ?? cause;
  const query = useQuery('drill.nodes', { ...at, start, around: wanted, count: DRILL_PAGE }, { once: true });
  return (
    <Loaded query={query}>
      {(page) => (
        <>
          <Level<DrillNode>
            label="Nodes"
            rows={page.nodes}
            columns={[
              { title: 'Node', cell: ({ node }) => <Named name={nodeTitle(node)} isCause={node === cause} /> },
              ...OWN_COLUMNS,
            ]}
            startsAt={({ node }) => node === wanted}
            onOpen={({ node }) => onOpen(node)}
          />
          <Pager start={page.start} total={page.total} onStart={setStart} />
        </>
      )}
    </Loaded>
  );
}
