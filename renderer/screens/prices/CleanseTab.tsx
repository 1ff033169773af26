import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { useDraft } from '../../parts/drafts.ts';
import { DropZone } from '../../parts/DropZone.tsx';
import { fileName, saveAs } from '../../parts/files.ts';
import { useJob } from '../../parts/jobs.ts';
import { JobProgress, ProblemNote } from '../../parts/states.tsx';
import { useAction } from '../../parts/use-action.ts';
import { useQuery } from '../../parts/use-query.ts';
import { Findings, FINDINGS_SHOWN } from './Findings.tsx';
import { useReadingForm } from './ReadingForm.tsx';

const SAVES = [
  { what: 'report', label: 'Save the findings', name: 'findings.csv' },
  { what: 'out', label: 'Save as Excel', name: 'cleansed.xlsx' },
  { what: 'out', label: 'Save as CSV', name: 'cleansed.csv', variant: 'primary' },
] as const;

/** Shows what cleansing would give as soon as there are files, and again when a choice changes. Saving comes after. */
export function CleanseTab(): ReactNode {
  const [files, setFiles] = useDraft<string[]>('prices:cleanse:files', []);
  const { form, reading, shared } = useReadingForm('cleanse', ['ties']);
  const input = { files, ties: reading.ties, ...shared };
  const { data, problem } = useQuery(
    'prices.cleanse',
    files.length > 0 ? { ...input, shown: FINDINGS_SHOWN } : undefined,
  );
  const job = useJob('prices.cleanse');
  const save = useAction(({ what, label, name }: (typeof SAVES)[number]) =>
    saveAs(label, name, (path) => call('prices.cleanse', { ...input, [what]: path }, { label: 'Cleansing' })),
  );
  const actions = SAVES.map((choice) => (
    <Button
      key={choice.name}
      icon={Download}
      variant={'variant' in choice ? choice.variant : undefined}
      disabled={save.busy}
      onClick={() => save.run(choice)}
    >
      {choice.label}
    </Button>
  ));
  return (
    <div className="stack padded scroll price-page">
      <DropZone
        title={files.length > 0 ? files.map(fileName).join(', ') : 'Cleanse scraped prices'}
        hint="Drop or choose files headed Create date, Node identifier, Observation Date, 1 to 25. In each hour the newest value wins."
        onFiles={(paths) => setFiles(paths)}
      />
      {form}
      <JobProgress job={job} />
      <ProblemNote problem={problem ?? save.problem} />
      {data && (
        <Findings
          {...data}
          title={`${counted(data.rowsIn, 'row')} in, ${counted(data.rowsOut, 'row')} out`}
          counts={[
            ['conflict', data.conflicts],
            ['invalid', data.invalid],
            ['gap', data.gaps],
          ]}
          actions={actions}
        />
      )}
    </div>
  );
}
