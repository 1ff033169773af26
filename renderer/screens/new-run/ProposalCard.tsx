import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, type Problem } from '../../../core/base/problem.ts';
import type { Proposal } from '../../../core/recon/setup/propose.ts';
import { showName, showNumber, showPercent } from '../../../core/base/values/display.ts';
import { Badge, toneOfStatus } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { fileName } from '../../parts/files.ts';
import { Card } from '../../parts/layout.tsx';
import { Loaded, Notice, ProblemNote } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { Questions } from './Questions.tsx';
import type { NewModel } from './use-new-model.ts';
import { forWindow, problemForWindow } from './wording.ts';

const ROLES = { key: 'Key', check: 'Must agree', compare: 'Compared' };

const SHAPES = {
  unique: 'The key names one row on each side.',
  sum: 'One side splits what the other has whole, so rows are added up by key.',
  pair: 'No key is unique, so rows are paired one to one: equal ones first, then those that differ in one number.',
};

const Counts = ({ counts = {} }: { counts?: Record<string, number> }): ReactNode => (
  <div className="row wrap" role="group" aria-label="What it finds">
    {Object.entries(counts).map(([status, count]) => (
      <Badge key={status} tone={toneOfStatus(status)}>
        {showName(status)} {showNumber(count)}
      </Badge>
    ))}
  </div>
);

const Warnings = ({ problem, warnings = [] }: { problem?: Problem; warnings?: string[] }): ReactNode => (
  <>
    <ProblemNote problem={problem && problemForWindow(problem)} />
    {warnings.length > 0 && (
      <Notice tone="warning">
        {warnings.map((warning) => (
          <p key={warning}>{forWindow(warning)}</p>
        ))}
      </Notice>
    )}
  </>
);

function Findings({ proposal, newModel }: { proposal: Proposal; newModel: NewModel }): ReactNode {
  const { links, shape, anchors, spare, outcome, problem, warnings, questions } = proposal;
  const unpaired = [spare.ours, spare.theirs].flatMap((headers, side) =>
    headers.length > 0 ? `${headers.join(', ')} in ${fileName(newModel.files[side].path)}` : [],
  );
  return (
    <>
      <div className="stack file-options">
        <Counts counts={outcome?.counts} />
        <p className="muted">
          {anchors > 0 && `Learned from ${counted(anchors, 'row')} found in both files. `}
          {SHAPES[shape]}
        </p>
        <Questions questions={questions} onAnswer={newModel.answer} />
        <Warnings problem={problem} warnings={warnings} />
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
          { title: 'Allowing that', width: '34%', cell: ({ allowance }) => allowance },
        ]}
      />
      {unpaired.length > 0 && <p className="muted small unpaired">No counterpart: {unpaired.join('; ')}.</p>}
    </>
  );
}

export function ProposalCard({ newModel }: { newModel: NewModel }): ReactNode {
  const { proposal, trial, unsettled, adjust, dropEdits } = newModel;
  const actions = (
    <>
      {trial && (
        <Button compact variant="ghost" onClick={dropEdits}>
          Discard the edits
        </Button>
      )}
      <Button compact icon={SlidersHorizontal} disabled={unsettled !== undefined} title={unsettled} onClick={adjust}>
        Adjust in the editor
      </Button>
    </>
  );
  return (
    <Card
      title={trial ? 'Proposed model, with your edits' : 'Proposed model'}
      actions={actions}
      flush
      className="proposal"
    >
      {trial ? (
        <div className="stack file-options">
          <Counts counts={trial.data?.matchers[0].after.counts} />
          <p className="muted">The model is saved and run as you left it in the editor.</p>
          <Warnings problem={trial.problem} warnings={trial.data?.warnings} />
        </div>
      ) : (
        <Loaded query={proposal}>{(data) => <Findings proposal={data} newModel={newModel} />}</Loaded>
      )}
    </Card>
  );
}
