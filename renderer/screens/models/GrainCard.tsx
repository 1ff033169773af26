import type { ReactNode } from 'react';
import { Button } from '../../parts/Button.tsx';
import { Card } from '../../parts/layout.tsx';
import { Choice, Remove } from './boxes.tsx';
import { Ticks } from './choices.tsx';
import { FaultOf } from './faults.tsx';
import { at, type Part } from './part.ts';
import { namesOfType, type FieldSpec, type Matcher, type Vocabulary } from './shapes.ts';

type Grain = NonNullable<Matcher['grain']>;
type LeftOut = NonNullable<Grain['leaveOut']>[number];

const LEFT_OUT: { value: LeftOut; label: string }[] = [
  { value: 'adjustments', label: 'Adjustments to other months' },
  { value: 'uncalculated', label: 'Lines that we have no figure for' },
  { value: 'unmentioned', label: 'Our lines that no file mentions' },
  { value: 'uncovered', label: 'Days that no file covers' },
  { value: 'zeros', label: 'Our zeros that have no line' },
];

/** Comparing hours with hours, and a monthly bill with the month. */
export function GrainCard({
  part,
  words: { fields, sources },
}: {
  part: Part<Grain | undefined>;
  words: Vocabulary;
}): ReactNode {
  const theirs = (...types: FieldSpec['type'][]): string[] => namesOfType(fields.matcher, ...types);
  const shared = (...types: FieldSpec['type'][]): string[] =>
    namesOfType(fields.master, ...types).filter((name) => theirs(...types).includes(name));
  const [codes, dates] = [shared('code', 'text'), shared('date')];
  if (!part.value) {
    const first = { line: codes.slice(0, 1), day: dates.at(0) ?? '', into: codes.includes('grain') ? 'grain' : '' };
    return (
      <Card
        title="At the statement's grain"
        actions={
          <Button compact onClick={() => part.set(first)}>
            Turn on
          </Button>
        }
      >
        <p className="muted">
          Compares hours with hours and a monthly bill with the month, and takes the latest version of each line.
        </p>
      </Card>
    );
  }
  return (
    <Card title="At the statement's grain" actions={<Remove what="the statement's grain" part={part} />}>
      <Ticks label="What a line is about" options={codes} part={at(part, 'line')} />
      <div className="boxes">
        <Choice label="Its day" options={dates} part={at(part, 'day')} />
        <Choice label="Its hour" blank="None" options={shared('hour')} part={at(part, 'hour')} />
        <Choice label="An item within it" blank="None" options={codes} part={at(part, 'detail')} />
        <Choice label="Text field for the grain" options={shared('text')} part={at(part, 'into')} />
        <Choice
          label="A row with no hour covers"
          blank="Its day"
          options={[{ value: 'month', label: 'Its month' }]}
          part={{ ...at(part, 'usually'), value: part.value.usually === 'month' ? 'month' : undefined }}
        />
        <Choice
          label="Says if it covers a month"
          blank="Nothing"
          options={theirs('code', 'text')}
          part={at(part, 'covers')}
        />
        <Choice label="First day billed" blank="None" options={theirs('date')} part={at(part, 'billedFrom')} />
        <Choice label="Last day billed" blank="None" options={theirs('date')} part={at(part, 'billedThrough')} />
        <Choice
          label="Its version"
          blank="None"
          options={theirs('code', 'text', 'decimal')}
          part={at(part, 'version')}
        />
        <Choice
          label="The tolerance is for each of"
          blank="The line"
          options={namesOfType(fields.master, 'decimal')}
          part={at(part, 'hours')}
        />
      </div>
      <Ticks
        label={`What else tells apart the rows of ${sources.matcher} for one line and time`}
        options={theirs('code', 'text', 'decimal', 'date', 'hour')}
        part={at(part, 'parts')}
      />
      <Ticks<LeftOut> label="Left out, with a reason" options={LEFT_OUT} part={at(part, 'leaveOut')} />
      <FaultOf part={part} />
    </Card>
  );
}
