import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Link } from '../../parts/Button.tsx';
import { navigate, updateParams } from '../../parts/navigation.ts';
import { Notice } from '../../parts/states.tsx';
import type { Choices } from './draft.ts';

/** Why a run will not count, and the way to make it. */
export function WhatIfNotes({ model, choices }: { model: string; choices: Choices }): ReactNode {
  const { signOff, whyWhatIf, date } = choices;
  return (
    <>
      {signOff && (
        <Notice tone="warning">
          <div className="stack tight">
            <strong>Signed off: this will be a what-if.</strong>
            <span>
              {signOff.by} signed off {date}. Until it is reopened, a run changes none of its breaks.
            </span>
            <div className="row">
              <Button compact icon={LockOpen} onClick={() => updateParams({ asking: { date, reopen: true } })}>
                Reopen
              </Button>
            </div>
          </div>
        </Notice>
      )}
      {whyWhatIf && (
        <Notice tone="warning">
          <strong>Not in force: this will be a what-if</strong>, because {whyWhatIf}.{' '}
          <Link onClick={() => navigate('models', { model, tab: 'versions' })}>See the versions</Link>
        </Notice>
      )}
    </>
  );
}
