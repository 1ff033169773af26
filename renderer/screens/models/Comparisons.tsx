import type { ReactNode } from 'react';
import { Checkbox } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { AddNamed, Choice, MoveUp, Remove, TextBox } from './boxes.tsx';
import { FaultOf } from './faults.tsx';
import { Pairs } from './Pairs.tsx';
import { at, itemsOf, type Part } from './part.ts';
import { namesOfType, type Comparison, type Matcher, type Vocabulary } from './shapes.ts';

function without(matcher: Matcher, gone: string): Matcher {
  const kept = matcher.compare?.filter(({ name }) => name !== gone);
  return {
    ...matcher,
    compare: kept?.map((one) => (one.weightedBy === gone ? { ...one, weightedBy: undefined } : one)),
    impact: matcher.impact?.filter((name) => name !== gone),
  };
}

export function Comparisons({ matcher, words }: { matcher: Part<Matcher>; words: Vocabulary }): ReactNode {
  const { compare = [], impact = [] } = matcher.value;
  const list = at(matcher, 'compare');
  const names = compare.map(({ name }) => name);
  const [ours, theirs] = [words.fields.master, words.fields.matcher].map((fields) => namesOfType(fields, 'decimal'));
  function add(name: string): void {
    const [master, other] = [ours, theirs].map((fields) => fields.find((field) => field === name) ?? '');
    list.set([...compare, { name, master, matcher: other }]);
  }
  const row = (one: Part<Comparison>, place: number): ReactNode => {
    const { name, master, toleranceFor = {} } = one.value;
    return (
      <div key={name} className="stack tight" role="group" aria-label={name}>
        <div className="row">
          <strong className="grow">{name}</strong>
          <Checkbox
            label="A factor of a row's dollars"
            checked={impact.includes(name)}
            onChange={(isIn) =>
              at(matcher, 'impact').set(isIn ? [...impact, name] : impact.filter((own) => own !== name))
            }
          />
          <MoveUp what={name} list={list} place={place} />
          <Remove what={name} part={{ set: () => matcher.set(without(matcher.value, name)) }} />
        </div>
        <div className="boxes">
          <Choice label={`Field of ${words.sources.master}`} options={ours} part={at(one, 'master')} />
          <Choice
            label={`Field of ${words.sources.matcher}`}
            options={theirs}
            part={{ ...at(one, 'matcher'), value: one.value.matcher ?? master }}
          />
          <TextBox label="Tolerance" placeholder="0.01 or 0.5%" part={at(one, 'tolerance')} />
          <Choice
            label="In a sum, weighted by"
            blank="Nothing"
            options={names.filter((other) => other !== name)}
            part={at(one, 'weightedBy')}
          />
        </div>
        <details className="nested" open={Object.keys(toleranceFor).length > 0}>
          <summary>Other tolerances, by product or party</summary>
          <Pairs part={at(one, 'toleranceFor')} titles={['field=VALUE', 'Its tolerance']} />
        </details>
      </div>
    );
  };
  return (
    <Card title="Compare each pair" actions={<AddNamed what="a comparison" taken={names} onName={add} />}>
      <div className="stack">
        {itemsOf(list).map(row)}
        <FaultOf part={list} />
        {compare.length === 0 && <p className="muted">Rows that pass the rules are matched, with nothing compared.</p>}
      </div>
    </Card>
  );
}
