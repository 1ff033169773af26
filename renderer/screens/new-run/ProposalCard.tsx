import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/problem.ts';
import type { Proposal } from '../../../core/setup/propose.ts';
import { showName, showNumber, showPercent } from '../../../core/values/display.ts';
import { Badge, toneOfStatus } from '../../shared/Badge.tsx';
import { Button } from '../../shared/Button.tsx';
import { fileName } from '../../shared/files.ts';
import { Card } from '../../shared/layout.tsx';
import { Loaded, Notice, ProblemNote } from '../../shared/states.tsx';
import { Table } from '../../shared/Table.tsx';
import { useModelDrafts } from '../models/drafts.ts';
import type { Edit } from './draft.ts';
import type { NewModel } from './use-setup.ts';
import { forWindow, problemForWindow } from './wording.ts';

type Link = Proposal['links'][number];

const ROLES = { key: 'Key', check: 'Must agree', compare: 'Compared', shown: 'Only shown' };

const SHAPES = {
  unique: 'The key names one row on each side.',
  sum: 'One side splits what the other has whole, so rows are added up by key.',
  pair: 'No key is unique, so rows are paired one to one: equal ones first, then those that differ in one number.',
};

function allowance({ factor, unsigned, tolerance, days, codes }: Link): string {
  if (codes) return codes.map(([theirs, ours]) => `${theirs} → ${ours}`).join(', ');
  if (factor) return factor === '-1' ? 'Their sign is the opposite' : `Theirs × ${factor}`;
  if (unsigned) return 'Signs are ignored';
  if (days) return `Theirs is ${days.replace('..', ' to ')} days later`;
  return tolerance ? `Rounding, up to ${tolerance}` : '';
}

function Findings({ proposal, names }: { proposal: Proposal; names: string[] }): ReactNode {
  const { links, shape, anchors, spare, outcome, problem, warnings } = proposal;
  const unpaired = [spare.ours, spare.theirs].flatMap((headers, side) =>
    headers.length > 0 ? `${headers.join(', ')} in ${names[side]}` : [],
  );
  return (
    <>
      <div className="stack file-options">
        <div className="row wrap" role="group" aria-label="What it finds">
          {Object.entries(outcome?.counts ?? {}).map(([status, count]) => (
            <Badge key={status} tone={toneOfStatus(status)}>
              {showName(status)} {showNumber(count)}
            </Badge>
          ))}
        </div>
        <p className="muted">
          {anchors > 0 && `Learned from ${counted(anchors, 'row')} found in both files. `}
          {SHAPES[shape]}
        </p>
        {links.every(({ agreement }) => agreement === undefined) && (
          <Notice tone="warning">
            Too few rows were found in both files, so this goes by the headers alone. Check it, and that the files cover
            the same days.
          </Notice>
        )}
        <ProblemNote problem={problem && problemForWindow(problem)} />
        {warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {forWindow(warning)}
          </Notice>
        ))}
      </div>
      <Table
        label="Columns that correspond"
        rows={links}
        columns={[
          { title: 'Ours', cell: ({ ours }) => ours },
          { title: 'Theirs', cell: ({ theirs }) => theirs },
          { title: 'Type', cell: ({ type }) => <span className="muted">{type}</span> },
          { title: 'Use', cell: ({ role }) => <span className="truncate">{ROLES[role]}</span> },
          { title: 'Agree', numeric: true, cell: ({ agreement }) => showPercent(agreement?.toFixed(2), 0) },
          { title: 'Allowing for', width: '34%', cell: allowance },
        ]}
      />
      {unpaired.length > 0 && <p className="muted small unpaired">No counterpart: {unpaired.join('; ')}.</p>}
    </>
  );
}

export function ProposalCard({
  newModel: { proposal, model, files },
  edit,
}: {
  newModel: NewModel;
  edit: Edit;
}): ReactNode {
  const drafts = useModelDrafts();
  function adjust(): void {
    if (!model) return;
    edit({ files: files.map((file) => ({ ...file })) });
    drafts.open(
      { model, scripts: [] },
      files.map(({ path, source = '' }) => ({ path, source })),
    );
  }
  const actions = (
    <Button compact icon={SlidersHorizontal} disabled={!model} onClick={adjust}>
      Adjust in the editor
    </Button>
  );
  return (
    <Card title="Proposed model" actions={actions} flush className="proposal">
      <Loaded query={proposal}>
        {(data) => <Findings proposal={data} names={files.map(({ path }) => fileName(path))} />}
      </Loaded>
    </Card>
  );
}
