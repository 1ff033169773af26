import type { ReactNode } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import { Facts } from '../parts/layout.tsx';
import { useQuery } from '../parts/use-query.ts';

export function About({ onClose }: { onClose(): void }): ReactNode {
  const { data } = useQuery('workspace.about', {});
  return (
    <Dialog title="About Tieout" onClose={onClose}>
      <div className="row" style={{ gap: 14 }}>
        <img src="/icon.svg" alt="" width={52} height={52} />
        <p>A reconciliation workstation for power and gas settlement analysts. It makes no network request.</p>
      </div>
      <Facts
        facts={[
          ['Version', data?.version],
          ['Data folder', data?.dataFolder],
          ['Licence', 'MIT. The licences of the bundled libraries are in dist/LICENSES.txt.'],
        ]}
      />
    </Dialog>
  );
}
