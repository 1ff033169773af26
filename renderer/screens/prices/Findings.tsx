import { useState, type ReactNode } from 'react';
import type { Finding } from '../../../core/prices/findings.ts';
import { showName, showNumber } from '../../../core/base/values/display.ts';
import { Badge, Chip, type Tone } from '../../parts/Badge.tsx';
import { Card } from '../../parts/layout.tsx';
import { Notice } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { openHour } from '../../parts/places/prices.ts';

type Kind = Finding['kind'];

/** Of each kind. */
export const FINDINGS_SHOWN = 200;

const TONES: Record<Kind, Tone> = {
  conflict: 'critical',
  invalid: 'critical',
  replaced: 'info',
  incomplete: 'warning',
  gap: 'warning',
};

const COLUMNS: TableColumn<Finding>[] = [
  { title: 'Kind', cell: ({ kind }) => <Badge tone={TONES[kind]}>{showName(kind)}</Badge> },
  { title: 'Node', cell: ({ node }) => node },
  { title: 'Day', width: 96, cell: ({ day }) => day },
  { title: 'Hour', numeric: true, cell: ({ hour }) => hour },
  { title: 'What was found', cell: ({ detail }) => detail },
  { title: 'Source lines', cell: ({ lines }) => lines.slice(0, 4).join(', ') + (lines.length > 4 ? ', ...' : '') },
];

function open({ series, day, hour }: Finding): void {
  if (series && hour) openHour(series, day, hour);
}

interface Props {
  title: string;
  counts: [Kind, number][];
  findings: Finding[];
  warnings: string[];
  actions?: ReactNode;
}

/** What a cleansing or an import found. A finding about the store opens its hour in the heat map. */
export function Findings({ title, counts, findings, warnings, actions }: Props): ReactNode {
  const [only, setOnly] = useState<Kind>();
  const isShown = (kind: Kind): boolean => only === undefined || only === kind;
  const rows = findings.filter(({ kind }) => isShown(kind));
  const total = counts.reduce((sum, [kind, count]) => sum + (isShown(kind) ? count : 0), 0);
  return (
    <Card title={title} actions={actions}>
      {warnings.map((warning, place) => (
        <Notice key={place} tone="warning">
          {warning}
        </Notice>
      ))}
      <div className="row wrap">
        {counts.map(([kind, count]) => (
          <Chip
            key={kind}
            label={showName(kind)}
            count={count}
            tone={count > 0 ? TONES[kind] : undefined}
            selected={only === kind}
            onClick={() => setOnly(only === kind ? undefined : kind)}
          />
        ))}
        {total === 0 && <span className="muted">Nothing to look into.</span>}
        {rows.length < total && (
          <span className="muted">
            Showing {showNumber(rows.length)} of {showNumber(total)}.
          </span>
        )}
      </div>
      {rows.length > 0 && (
        <div className="scroll price-findings" tabIndex={0}>
          <Table
            label="Findings"
            columns={COLUMNS}
            rows={rows}
            onOpen={rows.some((row) => row.series) ? open : undefined}
          />
        </div>
      )}
    </Card>
  );
}
