import { FilePlus2, FileUp, FolderOpen, Sparkles, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { showBytes, showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Card } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { ProblemNote } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useAction } from '../../parts/use-action.ts';
import { useQuery } from '../../parts/use-query.ts';
import { CAN_BROWSE, chooseWorkspace, loadDemo, newWorkspace, openWorkspace } from '../../parts/workspace-actions.ts';
import { useWorkspaceState } from '../../parts/workspace.ts';
import './start.css';

function Choice({
  icon: Icon,
  title,
  onClick,
  children,
}: {
  icon: LucideIcon;
  title: string;
  onClick(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className="start-choice" onClick={onClick}>
      <Icon />
      <strong>{title}</strong>
      <span className="muted small">{children}</span>
    </button>
  );
}

export function Start(): ReactNode {
  const { info, problem } = useWorkspaceState();
  const recent = useQuery('workspace.recent', {}).data ?? [];
  const action = useAction(async (work: () => unknown) => work());
  return (
    <div className="start">
      <header>
        <img src="/icon.svg" alt="" />
        <div>
          <h1>Tieout</h1>
          <p className="muted">Check trades, bills and invoices to the cent, and see why each break broke.</p>
        </div>
      </header>
      <ProblemNote problem={action.problem ?? problem} />
      <div className="start-choices">
        {!problem && (
          <Choice icon={FileUp} title="Reconcile files" onClick={() => navigate('new-run')}>
            Drop in the desk's file and a counterparty's. The run is kept in the workspace "{info?.name}".
          </Choice>
        )}
        {CAN_BROWSE && (
          <Choice icon={FolderOpen} title="Open a workspace" onClick={() => action.run(chooseWorkspace)}>
            A .tieout file on this computer or on the desk's shared drive.
          </Choice>
        )}
        <Choice icon={FilePlus2} title="New workspace" onClick={() => action.run(newWorkspace)}>
          One file holds the runs, their sources, the ledger and the audit log.
        </Choice>
        <Choice icon={Sparkles} title="Load the demo" onClick={() => action.run(loadDemo)}>
          A made-up month of trades, invoices and PJM bills, in a workspace of its own.
        </Choice>
      </div>
      <Card title="Recent workspaces" flush>
        <Table
          label="Recent workspaces"
          rows={recent}
          empty="None yet. Workspaces that you make or open will be listed here."
          onOpen={({ path }) => (path === info?.path ? navigate('today') : action.run(() => openWorkspace(path)))}
          columns={[
            {
              title: 'Name',
              cell: ({ name, path }) => (
                <span className="row">
                  <strong>{name}</strong>
                  {path === info?.path && (
                    <Badge tone="info" icon={null}>
                      Open now
                    </Badge>
                  )}
                </span>
              ),
            },
            { title: 'Folder', cell: ({ folder }) => <span className="muted start-folder">{folder}</span> },
            { title: 'Size', numeric: true, cell: ({ size }) => showBytes(size) },
            { title: 'Last change', numeric: true, cell: ({ changedAt }) => showTime(changedAt) },
          ]}
        />
      </Card>
      {!CAN_BROWSE && (
        <p className="muted small">
          To open another workspace in the browser, start it as <code>tieout serve FILE</code>.
        </p>
      )}
    </div>
  );
}
