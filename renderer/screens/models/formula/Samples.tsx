import { X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Problem } from '../../../../core/base/problem.ts';
import { showNumber } from '../../../../core/base/values/display.ts';
import type { FormulaSample } from '../../../../core/recon/trials/sample.ts';
import type { SampleRow } from '../../../../core/recon/trials/sample-types.ts';
import { IconButton } from '../../../parts/Button.tsx';
import { ProblemNote } from '../../../parts/states.tsx';
import { Table } from '../../../parts/Table.tsx';
import type { CallUsage } from './language.ts';

const Usage = ({ name, parameters, current }: CallUsage): ReactNode => (
  <code className="truncate">
    {name}(
    {parameters.map((parameter, place) => (
      <Fragment key={place}>
        {place > 0 && ', '}
        {place === current ? <strong>{parameter}</strong> : parameter}
      </Fragment>
    ))}
    )
  </code>
);

const shown = (text: string, isNumber: boolean): ReactNode =>
  text === '' ? <em className="muted">blank</em> : isNumber ? showNumber(text) : text;

function Rows({ names, isNumber, rows }: FormulaSample): ReactNode {
  const result = ({ value, reason }: SampleRow): ReactNode =>
    reason ? <span className="sample-reason">No value: {reason}</span> : <strong>{shown(value, isNumber)}</strong>;
  return (
    <Table
      label="Sample rows"
      rows={rows}
      columns={[
        { title: 'Row', cell: ({ place }) => <span className="muted">{place}</span> },
        ...names.map((name, at) => ({
          title: name.name,
          numeric: name.isNumber,
          cell: ({ cells }: SampleRow) => shown(cells[at], name.isNumber),
        })),
        { title: 'Result', numeric: isNumber, cell: result },
      ]}
    />
  );
}

interface Props {
  label: string;
  usage: CallUsage | undefined;
  data: FormulaSample | undefined;
  problem: Problem | undefined;
  onClose: () => void;
}

/** What the formula being typed gives, and how the function at its cursor is written. */
export function Samples({ label, usage, data, problem, onClose }: Props): ReactNode {
  const note = !data
    ? 'Type a formula to see its value on sample rows.'
    : data.fault
      ? 'The formula has a fault, or is not finished.'
      : data.note;
  return (
    <section className="formula-samples" aria-label="Sample values">
      <header className="row">
        <strong>{label}</strong>
        <span className="row grow muted">
          {usage ? (
            <Usage {...usage} />
          ) : (
            <span className="small">Ctrl Space lists the names. Tab or Enter takes one.</span>
          )}
        </span>
        <IconButton compact icon={X} label="Close the sample values" onClick={onClose} />
      </header>
      <div tabIndex={0} role="group" aria-label="Values">
        <ProblemNote problem={problem} />
        {data && data.rows.length > 0 && <Rows {...data} />}
        {note && !problem && <p className="muted">{note}</p>}
      </div>
    </section>
  );
}
