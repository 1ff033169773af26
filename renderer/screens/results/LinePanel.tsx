import type { ReactNode } from 'react';
import { showMoney } from '../../../core/values/display.ts';
import { SidePanel } from '../../shared/layout.tsx';
import { Empty, Loaded } from '../../shared/states.tsx';
import { useQuery } from '../../shared/use-query.ts';
import { Explanation } from './Explanation.tsx';
import type { LineOfRun } from './params.ts';
import { SourceRows } from './SourceRows.tsx';
import { ResultBadge } from './statuses.tsx';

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
            <Explanation explained={explained} />
            <SourceRows rows={explained.rows} all={explained.rowCount} />
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}
