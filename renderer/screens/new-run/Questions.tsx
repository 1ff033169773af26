import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import type { Forgiven } from '../../../core/recon/setup/links.ts';
import type { Question } from '../../../core/recon/setup/questions.ts';
import { showNumber } from '../../../core/base/values/display.ts';
import { Segmented, Select } from '../../parts/inputs.tsx';
import { Table } from '../../parts/Table.tsx';

function ForgivenRows({ count, of, rows }: Forgiven): ReactNode {
  return (
    <details>
      <summary>
        Yes forgives {showNumber(count)} of {counted(of, 'row')} tried, such as {rows[0].ours.text} against{' '}
        {rows[0].theirs.text}
      </summary>
      <div className="forgiven-rows" tabIndex={0} role="group" aria-label="Rows that Yes forgives">
        <Table
          label={`The first ${showNumber(rows.length)}`}
          rows={rows}
          columns={[
            { title: 'Our line', numeric: true, width: 90, cell: ({ ours }) => ours.line },
            { title: 'Ours', cell: ({ ours }) => ours.text },
            { title: 'Their line', numeric: true, width: 90, cell: ({ theirs }) => theirs.line },
            { title: 'Theirs', cell: ({ theirs }) => theirs.text },
          ]}
        />
      </div>
    </details>
  );
}

const UNANSWERED = { value: '', label: 'Choose' };

export function Questions(props: {
  questions: readonly Question[];
  onAnswer(question: string, answer: string): void;
}): ReactNode {
  return props.questions.map(({ text, options, answer, isOpen, forgiven }) => {
    const choice = { value: isOpen ? '' : answer, onChange: (value: string) => props.onAnswer(text, value) };
    return (
      <div key={text} className="notice question" data-tone={isOpen ? 'warning' : 'info'}>
        <CircleHelp />
        <div className="grow stack tight">
          <strong>{text}</strong>
          {forgiven && <ForgivenRows {...forgiven} />}
          <div className="row">
            {forgiven ? (
              <Segmented label={text} options={options} {...choice} />
            ) : (
              <Select aria-label={text} options={isOpen ? [UNANSWERED, ...options] : options} {...choice} />
            )}
          </div>
        </div>
      </div>
    );
  });
}
