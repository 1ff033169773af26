import type { ReactNode } from 'react';
import type { Candidate } from '../../../core/recon/results/explain.ts';
import { showName } from '../../../core/base/values/display.ts';
import { PublishedPrice } from './PublishedPrice.tsx';
import { Candidates } from './Candidates.tsx';
import { FieldTable } from './FieldTable.tsx';
import { RivalSets } from './RivalSets.tsx';
import type { Explained } from '../places/results.ts';

interface Props {
  explained: Explained;
  /** More to do with a candidate. */
  candidateActions?(candidate: Candidate): ReactNode;
}

function Verdict({ reason, pass, part: [place, of] }: Explained): ReactNode {
  const how = pass === 'carried' ? 'One side comes from an earlier date.' : pass && `Found in the pass "${pass}".`;
  const sentences = [
    reason && `${showName(reason.slice(0, 1))}${reason.slice(1)}.`,
    how,
    of > 1 && `Line ${place} of ${of}.`,
  ];
  return <p className="muted">{sentences.filter(Boolean).join(' ')}</p>;
}

/** Why a line of a run has its status. */
export function Explanation({ explained, candidateActions }: Props): ReactNode {
  const { run, matcher, line, fields, sources, search, price } = explained;
  return (
    <>
      <Verdict {...explained} />
      {search && <RivalSets at={{ run, matcher, line }} />}
      {!search?.candidates.length && <FieldTable fields={fields} sources={sources} />}
      {search && <Candidates key={`${run} ${line}`} explained={explained} search={search} actions={candidateActions} />}
      {price && <PublishedPrice {...price} />}
    </>
  );
}
