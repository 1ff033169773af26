import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { showTime } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { ArrivalTable } from '../../parts/inbox/ArrivalTable.tsx';
import { useLastSweep } from '../../parts/inbox/sweeps.ts';
import { Card } from '../../parts/layout.tsx';
import { Menu } from '../../parts/Menu.tsx';
import { Loaded, Notice } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';

const MOST_LISTED = 200;
const MOST_WARNINGS = 3;

const saveDigest = (name: string): Promise<void> =>
  saveAs("Save the morning's summary", name, (digest) => call('inbox.run', { digest }, { label: 'Inbox' }));

const DIGESTS = [
  { title: 'As a page (.html)', run: () => saveDigest('morning.html') },
  { title: 'As a message to send (.eml)', run: () => saveDigest('morning.eml') },
];

export function FilesTab(): ReactNode {
  const { report } = useLastSweep();
  const taken = useQuery('inbox.taken', {});
  const digest = (
    <Menu items={DIGESTS}>
      <Button compact icon={Download}>
        Save the summary
      </Button>
    </Menu>
  );
  return (
    <>
      {report?.warnings.slice(0, MOST_WARNINGS).map((warning, place) => (
        <Notice key={place} tone="warning">
          {warning}
        </Notice>
      ))}
      {report && (
        <Card title="Not taken" actions={digest} flush>
          <ArrivalTable report={report} most={MOST_LISTED} />
        </Card>
      )}
      <Card title="Last taken" flush>
        <Loaded query={taken}>
          {(rows) => (
            <Table
              label="Files taken"
              rows={rows}
              empty="No file has been taken yet."
              columns={[
                { title: 'When', cell: ({ at }) => showTime(at) },
                { title: 'Rule', cell: ({ rule }) => rule },
                { title: 'File', cell: ({ name }) => name },
                { title: 'Date', cell: ({ date }) => date },
                { title: 'What happened', cell: ({ reason }) => reason },
              ]}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}
