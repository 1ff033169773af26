import type { ReactNode } from 'react';
import type { ModelJson } from '../../../core/engine/models/schema.ts';
import { Chip } from '../../parts/Badge.tsx';
import { Card } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Add, AddNamed, Choice, MoveUp, Remove, TextBox } from './boxes.tsx';
import { WholeChoice, wholesFrom } from './choices.tsx';
import { Comparisons } from './Comparisons.tsx';
import { FaultOf } from './faults.tsx';
import { GrainCard } from './GrainCard.tsx';
import { at, itemsOf, type Part } from './part.ts';
import { RuleList } from './RuleList.tsx';
import { firstPass, type Fields, type Matcher, type Pass, type Vocabulary } from './shapes.ts';

const WHEN_SEVERAL = [
  { value: 'collide', label: 'If several share a key: a collision' },
  { value: 'sum', label: 'If several share a key: add them up' },
  { value: 'pair', label: 'If several fit: the best one-to-one pairing' },
  { value: 'subset', label: 'If several fit: the one set that adds up' },
];

const SET_SIZES = wholesFrom(2, 12).map((value) => ({ value, label: `${value} rows` }));

function Passes({ matcher, words }: { matcher: Part<Matcher>; words: Vocabulary }): ReactNode {
  const list = at(matcher, 'passes');
  const totals = (matcher.value.compare ?? [])
    .filter(
      ({ master, sum, weightedBy }) =>
        words.fields.master.get(master)?.type === 'decimal' && sum !== false && !weightedBy,
    )
    .map(({ name }) => name);
  return itemsOf(list).map((pass, place) => {
    const several = at(pass, 'whenSeveral');
    const setSeveral = (whenSeveral: Pass['whenSeveral']): void =>
      pass.set({
        ...pass.value,
        whenSeveral,
        sum: whenSeveral === 'subset' ? totals.at(0) : undefined,
        most: undefined,
      });
    const actions = (
      <>
        <TextBox bare label={`Name of pass ${place + 1}`} placeholder="Name" part={at(pass, 'name')} />
        <Choice
          bare
          label="When several fit"
          blank="If several fit: leave them for review"
          options={WHEN_SEVERAL}
          part={{ ...several, value: several.value === 'review' ? undefined : several.value, set: setSeveral }}
        />
        <MoveUp what={`pass ${place + 1}`} list={list} place={place} />
        {matcher.value.passes.length > 1 && <Remove what={`pass ${place + 1}`} part={pass} />}
      </>
    );
    return (
      <Card key={place} title={`Pass ${place + 1}`} actions={actions}>
        <div className="rule-row field-label">
          <span>Rule</span>
          <span className="field-pair">
            <span>{words.sources.master}</span>
            <span>{words.sources.matcher}</span>
          </span>
        </div>
        <RuleList category="rule" rules={at(pass, 'rules')} words={words} />
        {several.value === 'subset' && (
          <div className="boxes">
            <Choice label="A set adds up in" options={totals} part={at(pass, 'sum')} />
            <WholeChoice
              label="A set has at most"
              blank="6 rows (default)"
              options={SET_SIZES}
              part={at(pass, 'most')}
            />
          </div>
        )}
      </Card>
    );
  });
}

interface Props {
  model: Part<ModelJson>;
  fieldsOf(source: string): Fields;
  functions: Vocabulary['functions'];
  chosen: number;
}

const choose = (matcher: number): void => updateParams({ matcher });

export function MatchersTab({ model, fieldsOf, functions, chosen }: Props): ReactNode {
  const { master, sources, matchers, mappings = {} } = model.value;
  const parts = itemsOf(at(model, 'matchers'));
  const matcher = parts[chosen] ?? parts[0];
  const { source, passes } = matcher.value;
  const words: Vocabulary = {
    sources: { master, matcher: source },
    fields: { master: fieldsOf(master), matcher: fieldsOf(source) },
    mappings: Object.keys(mappings),
    functions,
  };
  const [firstField] = words.fields.master.keys();
  const names = matchers.map((one) => one.name ?? one.source);
  function add(name: string): void {
    const added = Object.hasOwn(sources, name) ? sources : { ...sources, [name]: { like: master } };
    model.set({
      ...model.value,
      sources: added,
      matchers: [...matchers, { source: name, passes: [firstPass(firstField)] }],
    });
    choose(matchers.length);
  }
  return (
    <>
      <div className="row wrap">
        <span className="muted">{master} against</span>
        {names.map((name, place) => (
          <Chip key={place} label={name} selected={parts[place] === matcher} onClick={() => choose(place)} />
        ))}
        <AddNamed what="a matcher" taken={[master, ...names]} onName={add} />
      </div>
      <FaultOf part={at(model, 'matchers')} />
      <Passes matcher={matcher} words={words} />
      <div>
        <Add
          what="a pass, for the rows still free"
          onClick={() => at(matcher, 'passes').set([...passes, structuredClone({ rules: passes.at(-1)?.rules ?? [] })])}
        />
      </div>
      <Comparisons matcher={matcher} words={words} />
      <GrainCard part={at(matcher, 'grain')} words={words} />
      <Card title="Before the passes">
        <RuleList category="pre" rules={at(matcher, 'pre')} words={words} />
      </Card>
      <Card title="After the passes: one row against several legs">
        <RuleList category="post" rules={at(matcher, 'post')} words={words} />
      </Card>
      <Card title="This matcher" actions={matchers.length > 1 && <Remove what="the matcher" part={matcher} />}>
        <div className="boxes">
          <TextBox label="Name" placeholder={source} part={at(matcher, 'name')} />
          <Choice
            label="Source"
            options={Object.keys(sources).filter((name) => name !== master)}
            part={at(matcher, 'source')}
          />
          <Choice
            label="Counterparty"
            blank="The matcher's name"
            options={[...words.fields.master.keys()]}
            part={at(matcher, 'counterparty')}
          />
        </div>
      </Card>
    </>
  );
}
