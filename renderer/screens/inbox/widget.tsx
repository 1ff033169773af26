import { Inbox } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { showTime } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { sweepNow, useLastSweep } from '../../parts/inbox/sweeps.ts';
import { navigate } from '../../parts/navigation.ts';
import type { Widget } from '../../parts/screen.ts';
import { useWorkspace } from '../../parts/workspace.ts';

const MS_BETWEEN_SWEEPS = 20_000;

/** Sweeps for as long as a workspace is open, whichever screen shows. */
function Sweeper(): ReactNode {
  const path = useWorkspace()?.path;
  useEffect(() => {
    if (path === undefined) return undefined;
    void sweepNow();
    const timer = setInterval(sweepNow, MS_BETWEEN_SWEEPS);
    return () => clearInterval(timer);
  }, [path]);
  const { report, problem, copyOf } = useLastSweep();
  return (
    (report ?? problem ?? copyOf) && (
      <Button
        variant="ghost"
        compact
        icon={Inbox}
        title={report ? `Last swept ${showTime(report.at)}` : problem?.cause}
        onClick={() => navigate('inbox')}
      >
        {report ? 'Watching folders' : problem ? 'The last sweep failed' : 'Not watching folders'}
      </Button>
    )
  );
}

export const widget: Widget = { order: 5, component: Sweeper };
