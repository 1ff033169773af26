import type { ReactNode } from 'react';
import { canChooseFolders, USUAL_DUE } from '../../parts/inbox/every-morning.ts';
import { Checkbox, Field, Input } from '../../parts/inputs.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { triesTolerances, type Edit, type RunDraft } from './draft.ts';

/** The tick that makes inbox rules of this run's files, and the patterns that they will have. */
export function EveryMorning({ draft, edit }: { draft: RunDraft; edit: Edit }): ReactNode {
  const { dueEachMorning: due, files } = draft;
  const samples = files.map(({ path }) => ({ sample: path, kind: 'model' as const }));
  const rules = useQuery('inbox.propose', due === undefined ? undefined : { samples }, { keep: true }).data;
  if (!canChooseFolders || files.length === 0 || draft.whatIf || triesTolerances(draft)) return null;
  return (
    <>
      <div className="field">
        <Checkbox
          label="Do this every morning"
          checked={due !== undefined}
          onChange={(isTicked) => edit({ dueEachMorning: isTicked ? USUAL_DUE : undefined })}
        />
        <span className="muted small" style={{ overflowWrap: 'anywhere' }}>
          {rules
            ? `The inbox will take ${rules.map(({ match }) => match).join(' and ')} from where these are.`
            : 'The inbox takes files named like these as they land.'}
        </span>
      </div>
      {due !== undefined && (
        <Field label="Late after">
          <Input type="time" value={due} onChange={(dueEachMorning) => edit({ dueEachMorning })} />
        </Field>
      )}
    </>
  );
}
