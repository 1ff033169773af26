import { Check, Undo2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import type { ModelVersion } from '../../../core/recon/models/versions.ts';
import { showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Card } from '../../parts/layout.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { useWorkspace } from '../../parts/workspace.ts';
import { Differences } from './Differences.tsx';

export const versionName = (version: number): string => (version === 0 ? 'Built-in' : `Version ${version}`);

function standing({ awaitsApproval, approvedBy, rejectedBy, origin }: ModelVersion): ReactNode {
  if (rejectedBy) return <Badge tone="critical">Rejected by {rejectedBy}</Badge>;
  if (awaitsApproval) return <Badge tone="warning">Awaits approval</Badge>;
  if (approvedBy) return <Badge tone="good">Approved by {approvedBy}</Badge>;
  return origin === 'file' && <Badge>Run from a file</Badge>;
}

export function VersionsTab(props: { versions: ModelVersion[]; onRestore(bundle: ModelBundle): void }): ReactNode {
  const { versions, onRestore } = props;
  const [chosen, choose] = useState<number>();
  const [verb, setVerb] = useState<'Approve' | 'Reject'>();
  const user = useWorkspace()?.user;
  const shown =
    versions.find((one) => one.version === chosen) ?? versions.find((one) => one.awaitsApproval) ?? versions[0];
  const { name, version, awaitsApproval } = shown;
  // An approver must see all that would change, so the comparison skips versions that never came into force.
  const base = versions.find((one) => one.version < version && !one.awaitsApproval && !one.rejectedBy);
  const later = useQuery('models.show', { name, version }).data?.bundle;
  const earlier = useQuery('models.show', base && { name, version: base.version }).data?.bundle;
  const actions = (
    <>
      <Button compact icon={Undo2} disabled={!later} onClick={() => later && onRestore(later)}>
        Edit from this version
      </Button>
      {awaitsApproval && (
        <>
          <Button compact icon={X} onClick={() => setVerb('Reject')}>
            Reject
          </Button>
          <Button compact variant="primary" icon={Check} onClick={() => setVerb('Approve')}>
            Approve
          </Button>
        </>
      )}
    </>
  );
  return (
    <>
      <Card
        title={`${versionName(version)}${base ? `, against ${versionName(base.version).toLowerCase()}` : ''}`}
        actions={actions}
        flush
      >
        {later && earlier && <Differences earlier={earlier} later={later} />}
        {!base && <p className="muted padded">It is the first. The other tabs show the newest version.</p>}
      </Card>
      <Card flush>
        <Table
          label="Versions"
          rows={versions}
          onOpen={(one) => choose(one.version)}
          isCurrent={(one) => one === shown}
          columns={[
            { title: 'Version', cell: (one) => versionName(one.version) },
            { title: 'By', cell: ({ by, at }) => at && `${by}, ${showTime(at)}` },
            { title: 'Reason', cell: ({ reason }) => <span className="words">{reason}</span> },
            { title: 'Standing', cell: standing },
          ]}
        />
      </Card>
      {verb && (
        <ConfirmDialog
          title={`${verb} version ${version} of ${name}`}
          confirm={verb}
          command={verb === 'Reject' && shown.by === user ? 'models.reject' : 'models.approve'}
          author={verb === 'Approve' ? (shown.by ?? undefined) : undefined}
          reason={verb === 'Approve' ? 'optional' : 'required'}
          onConfirm={(reason) =>
            verb === 'Approve'
              ? call('models.approve', { name, version, reason: reason || undefined })
              : call('models.reject', { name, version, reason })
          }
          onClose={() => setVerb(undefined)}
        >
          <p>
            {verb === 'Approve'
              ? 'From now on its runs count, and feed the queue of breaks.'
              : 'Its runs will never count. Its author may do this, or any approver.'}
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}
