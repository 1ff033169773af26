import type { ReactNode } from 'react';
import { showMoney, showName } from '../../../core/base/values/display.ts';
import { DrillOffer } from '../../parts/drill/DrillOffer.tsx';
import { SidePanel } from '../../parts/layout.tsx';
import { Empty, Loaded, Notice } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { Explanation } from '../../parts/results/Explanation.tsx';
import type { LineOfRun } from '../../parts/places/results.ts';
import { SourceRows } from '../../parts/results/SourceRows.tsx';
import { ResultBadge } from '../../parts/results/statuses.tsx';

function Cause({ run, matcher, line }: LineOfRun): ReactNode {
  const cause = useQuery('drill.place', { of: { run, matcher }, row: line }, { keep: true }).data?.cause;
  return (
    cause && (
      <Notice>
        <strong>{showName(cause.name ?? 'no cause')}.</strong> {cause.evidence}.
      </Notice>
    )
  );
}

export function LinePanel({ at, onClose }: { at: LineOfRun | undefined; onClose(): void }): ReactNode {
  const query = useQuery('results.explain', at, { keep: true });
  const { data } = query;
  const title = data ? (
    <>
      <ResultBadge status={data.status} />
      <span className="num">{data.impact !== '' && showMoney(data.impact, { signed: true })}</span>
    </>
  ) : (
    'Explanation'
  );
  return (
    <SidePanel title={title} onClose={onClose}>
      {!at && <Empty title="Choose a row" />}
      <Loaded query={query}>
        {(explained) => (
          <>
            <Cause {...explained} />
            <DrillOffer of={{ run: explained.run, matcher: explained.matcher }} row={explained.line} />
            <Explanation explained={explained} />
            <SourceRows rows={explained.rows} all={explained.rowCount} />
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}
