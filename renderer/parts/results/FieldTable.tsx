import { Check, Equal, EqualApproximately, X, type LucideIcon } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { FieldLine } from '../../../core/recon/results/fields.ts';
import type { Agreement } from '../../../core/recon/results/gaps.ts';
import { showName, showNumber } from '../../../core/base/values/display.ts';
import type { Tone } from '../Badge.tsx';
import { WorkedFormula } from './WorkedFormula.tsx';
import '../../screens/results/results.css';

const MARKS: Record<Agreement | 'holds', [LucideIcon, Tone, string]> = {
  agrees: [Equal, 'good', 'Agrees'],
  holds: [Check, 'good', 'Holds'],
  absorbed: [EqualApproximately, 'info', 'Within tolerance'],
  differs: [X, 'critical', 'Differs'],
};

export function Mark({ verdict }: { verdict: keyof typeof MARKS }): ReactNode {
  const [Icon, tone, label] = MARKS[verdict];
  return <Icon className="toned" data-tone={tone} role="img" aria-label={label} />;
}

function Gap({ gap, allowed, note }: FieldLine): ReactNode {
  const differs = gap !== undefined && gap !== '0';
  const parts = [
    differs && `Gap ${gap.startsWith('-') ? '' : '+'}${showNumber(gap)}`,
    differs && allowed && `Tolerance ${allowed}`,
    note,
  ];
  return parts.map(
    (part, place) =>
      part && (
        <div key={place} className="muted small">
          {part}
        </div>
      ),
  );
}

/** Two rows field by field, those that differ first. */
export function FieldTable({
  fields,
  sources,
}: {
  fields: readonly FieldLine[];
  sources: Record<'master' | 'matcher', string>;
}): ReactNode {
  const filled = fields.filter(
    ({ master, matcher, verdict, formulas }) => formulas || master !== '' || matcher !== '' || verdict === 'differs',
  );
  const sides = (['master', 'matcher'] as const).filter((side) => filled.some((field) => field[side] !== ''));
  return (
    <table className="field-table" aria-label="Fields">
      <thead>
        <tr>
          <th scope="col">Field</th>
          {sides.map((side) => (
            <th key={side} scope="col">
              {sources[side]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {filled
          .toSorted((a, b) => Number(b.verdict === 'differs') - Number(a.verdict === 'differs'))
          .map((field, place) => (
            <Fragment key={place}>
              <tr data-verdict={field.verdict}>
                <th scope="row">
                  <span className="row tight">
                    {field.verdict ? <Mark verdict={field.verdict} /> : <span className="lucide" />}
                    {showName(field.name)}
                  </span>
                </th>
                {sides.map((side) => (
                  <td key={side}>
                    {field.isNumber ? showNumber(field[side]) : field[side]}
                    {field[side] === '' && field.verdict === 'differs' && <em>blank</em>}
                    {side === 'matcher' && <Gap {...field} />}
                  </td>
                ))}
              </tr>
              {field.formulas?.map((cell) => (
                <tr key={cell.side}>
                  <td colSpan={sides.length + 1}>
                    <WorkedFormula
                      source={field.note ? `one row of ${sources[cell.side]}` : sources[cell.side]}
                      cell={cell}
                    />
                  </td>
                </tr>
              ))}
            </Fragment>
          ))}
      </tbody>
    </table>
  );
}
