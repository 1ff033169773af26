import type { ReactNode } from 'react';
import { Button } from '../Button.tsx';
import { Notice } from '../states.tsx';
import { agreeToSweep, useLastSweep } from './sweeps.ts';

/** Asks before the first sweep of a workspace whose rules were made at another path. */
export function CopyNotice(): ReactNode {
  const { copyOf } = useLastSweep();
  const agree = (
    <Button compact onClick={agreeToSweep}>
      Watch them from here
    </Button>
  );
  return (
    copyOf !== undefined && (
      <Notice tone="warning" actions={agree}>
        The inbox's folders are not being watched, because this may be a backup or a copy: its rules were made in{' '}
        {copyOf}. Watching them adds their files to this workspace.
      </Notice>
    )
  );
}
