import type { ReactNode } from 'react';
import { Checkbox } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { AddNamed, Choice, MoveUp, Remove, TextBox } from './boxes.tsx';
import { Flag } from './choices.tsx';
import { FaultOf } from './faults.tsx';
import { Pairs } from './Pairs.tsx';
import { at, itemsOf, type Part } from './part.ts';
import { namesOfType, type Comparison, type Matcher, type Vocabulary } from './shapes.ts';

/** The matcher with a comparison taken out of the weights and the impact, and replaced or removed. */
function withoutFigure(matcher: Matcher, gone: string, instead: Comparison[] = []): Matcher {
  const kept = matcher.compare?.flatMap((one) => (one.name === gone ? instead : one));
  return {
    ...matcher,
    compare: kept?.map((one) => (one.weightedBy === gone ? { ...one, weightedBy: undefined } : one)),
    impact: matcher.impact?.filter((name) => name !== gone),
  };
}

const isFigure = ({ master }: Pick<Comparison, 'master'>, { fields }: Vocabulary): boolean =>
  (fields.master.get(master)?.type ?? 'decimal') === 'decimal';

/** The matcher's fields that one of the master's can be compared with. */
function counterparts(master: string, { fields }: Vocabulary): string[] {
  const type = fields.master.get(master)?.type;
  if (type === undefined) return [...fields.matcher.keys()];
  return type === 'code' || type === 'text'
    ? namesOfType(fields.matcher, 'code', 'text')
    : namesOfType(fields.matcher, type);
}

interface Props {
  matcher: Part<Matcher>;
  words: Vocabulary;
}

function Row({ one, place, matcher, words }: Props & { one: Part<Comparison>; place: number }): ReactNode {
  const { compare = [], impact = [] } = matcher.value;
  const { name, master, matcher: theirs = master, toleranceFor = {}, sum, skipBlank } = one.value;
  const hasFigures = isFigure(one.value, words);
  function setMaster(next = ''): void {
    const other = [theirs, next].find((field) => counterparts(next, words).includes(field)) ?? '';
    const fields = { master: next, matcher: other };
    if (isFigure(fields, words)) one.set({ ...one.value, ...fields });
    else matcher.set(withoutFigure(matcher.value, name, [{ name, ...fields, skipBlank }]));
  }
  const setSum = (next?: boolean): void => one.set({ ...one.value, sum: next, weightedBy: undefined });
  return (
    <div className="stack tight model-item" role="group" aria-label={name}>
      <div className="row">
        <strong className="grow">{name}</strong>
        {hasFigures && (
          <Checkbox
            label="A factor of a row's dollars"
            checked={impact.includes(name)}
            onChange={(isIn) =>
              at(matcher, 'impact').set(isIn ? [...impact, name] : impact.filter((own) => own !== name))
            }
          />
        )}
        <MoveUp what={name} list={at(matcher, 'compare')} place={place} />
        <Remove what={name} part={{ set: () => matcher.set(withoutFigure(matcher.value, name)) }} />
      </div>
      <div className="boxes">
        <Choice
          label={`Field of ${words.sources.master}`}
          options={[...words.fields.master.keys()]}
          part={{ ...at(one, 'master'), set: setMaster }}
        />
        <Choice
          label={`Field of ${words.sources.matcher}`}
          options={counterparts(master, words)}
          part={{ ...at(one, 'matcher'), value: theirs }}
        />
        {hasFigures && <TextBox label="Tolerance" placeholder="0.01 or 0.5%" part={at(one, 'tolerance')} />}
        {hasFigures && sum !== false && (
          <Choice
            label="In a sum, weighted by"
            blank="Nothing"
            options={compare
              .filter((other) => other.name !== name && isFigure(other, words))
              .map((other) => other.name)}
            part={at(one, 'weightedBy')}
          />
        )}
      </div>
      <div className="row wrap">
        {hasFigures && <Flag label="Added up in a group" usual part={{ ...at(one, 'sum'), set: setSum }} />}
        <Flag label={`Skipped where ${words.sources.matcher} leaves it blank`} part={at(one, 'skipBlank')} />
      </div>
      {hasFigures && (
        <details className="nested" open={Object.keys(toleranceFor).length > 0}>
          <summary>Other tolerances, by product or party</summary>
          <Pairs part={at(one, 'toleranceFor')} titles={['field=VALUE', 'Its tolerance']} />
        </details>
      )}
      <FaultOf part={one} />
    </div>
  );
}

export function Comparisons({ matcher, words }: Props): ReactNode {
  const { compare = [] } = matcher.value;
  const list = at(matcher, 'compare');
  function add(name: string): void {
    const master = words.fields.master.has(name) ? name : '';
    list.set([...compare, { name, master, matcher: counterparts(master, words).includes(name) ? name : '' }]);
  }
  return (
    <Card
      title="Compare each pair"
      actions={<AddNamed what="a comparison" taken={compare.map(({ name }) => name)} onName={add} />}
    >
      {itemsOf(list).map((one, place) => (
        <Row key={one.value.name} {...{ one, place, matcher, words }} />
      ))}
      <FaultOf part={list} />
      {compare.length === 0 && <p className="muted">Rows that pass the rules are matched, with nothing compared.</p>}
    </Card>
  );
}
