import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import type { View } from '../../../core/present/views/view.ts';
import { Button } from '../../parts/Button.tsx';
import { useHasUnfinishedDate } from '../../parts/DateInput.tsx';
import { filterBox } from '../../parts/grid/types.ts';
import { useCommand } from '../../parts/hotkeys.ts';
import { Input, Select } from '../../parts/inputs.tsx';
import { useQuery } from '../../parts/use-query.ts';

interface Props {
  view: View;
  cycles: string[];
  onViewChange(view: View): void;
  onApprove(): void;
}

/** The usual filters of a month-end, and what approving the late lines that pass them would post. */
export function BatchBar({ view, cycles, onViewChange, onApprove }: Props): ReactNode {
  const lines = { view: { ...view, sort: [] } };
  const { data } = useQuery('review.preview', { verb: 'approve', lines, asAnyone: true }, { keep: true });
  const canApprove = !useHasUnfinishedDate() && Boolean(data?.lines);
  useCommand({ title: 'Approve all the late lines in view', keys: 'shift+a', run: onApprove }, canApprove);

  return (
    <div className="toolbar">
      <Select
        aria-label="Cycle"
        options={[{ value: '', label: 'Every cycle' }, ...cycles]}
        {...filterBox(view, onViewChange, 'cycle', 'is')}
      />
      <span className="muted">Operating days to</span>
      <Input type="date" aria-label="Last operating day" {...filterBox(view, onViewChange, 'operatingDay', 'atMost')} />
      <span className="grow" />
      {data && (
        <span role="status">
          {counted(data.lines, 'late line')}: <strong>{showMoney(data.net, { signed: true })}</strong> net,{' '}
          {showMoney(data.gross)} gross
        </span>
      )}
      <Button icon={CheckCheck} keys="shift+a" disabled={!canApprove} onClick={onApprove}>
        Approve all
      </Button>
    </div>
  );
}
