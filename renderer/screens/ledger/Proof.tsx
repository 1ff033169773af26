import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { viewOf } from '../../parts/grid/types.ts';
import { Stat } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { Notice } from '../../parts/states.tsx';
import { openLines } from '../../parts/places/ledger.ts';
import './ledger.css';

export type Attention = OutputOf<'ledger.attention'>;

const review = (open: () => void): ReactNode => (
  <Button compact onClick={open}>
    Show
  </Button>
);

/** Posted + pending + disputed = latest, and the lines that stand outside that sum. */
export function Proof({ attention }: { attention: Attention }): ReactNode {
  const { posted, pending, disputed, latest, held, rejected, chains, ties, conflicts, invalid } = attention;
  return (
    <>
      <section className="columns proof" aria-label="Balance proof">
        <Stat
          label="Posted"
          value={showMoney(posted)}
          hint="In the books"
          onClick={() => openLines({ status: 'posted' })}
        />
        <Stat
          label="+ Pending"
          value={showMoney(pending)}
          hint={counted(held, 'held line')}
          onClick={() => navigate('approvals')}
        />
        <Stat
          label="+ Disputed"
          value={showMoney(disputed)}
          hint={counted(rejected, 'rejected line')}
          onClick={() => navigate('approvals', { list: 'rejected' })}
        />
        <Stat
          label="= Latest statements"
          value={showMoney(latest)}
          tone={ties ? 'good' : 'critical'}
          hint={ties ? `Ties in each of ${counted(chains, 'chain')}` : 'Does not tie. Run Verify in Audit.'}
          onClick={() => (ties ? openLines({}) : navigate('audit', { tab: 'verify' }))}
        />
      </section>
      {conflicts > 0 && (
        <Notice tone="warning" actions={review(() => navigate('approvals', { view: viewOf({ reason: 'conflict' }) }))}>
          {counted(conflicts, 'conflict is', 'conflicts are')} undecided. Until then no period can be closed.
        </Notice>
      )}
      {invalid > 0 && (
        <Notice tone="warning" actions={review(() => openLines({ status: 'invalid', resolution: 'unresolved' }))}>
          {counted(invalid, 'line')} could not be read, and posted nothing. Import a corrected file, or dismiss with a
          reason.
        </Notice>
      )}
    </>
  );
}
