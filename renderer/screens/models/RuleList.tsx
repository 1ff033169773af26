import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../parts/Button.tsx';
import { Checkbox } from '../../parts/inputs.tsx';
import { Add, Choice, Remove, TextBox } from './boxes.tsx';
import { FaultOf } from './faults.tsx';
import { at, itemsOf, listOf, type Part } from './part.ts';
import { BUILT_IN, type Category } from '../../parts/models/rule-names.ts';
import type { Rule, Vocabulary } from './shapes.ts';

const NOUNS = { pre: 'filter', rule: 'rule', post: 'post-rule' };

interface Props {
  rule: Part<Rule>;
  words: Vocabulary;
}

function newRule(name: string, words: Vocabulary, from?: Rule): Rule {
  if (BUILT_IN.get(name)?.category === 'pre') return { function: name, value: '=' };
  const [ours = '', theirs = ''] = [words.fields.master, words.fields.matcher].map((fields) => [...fields.keys()][0]);
  const fields = from?.master ? { master: from.master, matcher: from.matcher } : { master: [ours], matcher: [theirs] };
  return { function: name, ...fields, ...(name === 'string_map' && { mapping: words.mappings[0] }) };
}

function FieldPairs({ rule, words }: Props): ReactNode {
  const ours = listOf(rule.value.master);
  const theirs = rule.value.matcher === undefined ? ours : listOf(rule.value.matcher);
  const set = (master: string[], matcher: string[]): void => rule.set({ ...rule.value, master, matcher });
  const setOurs = (place: number, name = ''): void =>
    set(ours.with(place, name), words.fields.matcher.has(name) ? theirs.toSpliced(place, 1, name) : theirs);
  const box = (side: 'master' | 'matcher', value: string, onChange: (name?: string) => void): ReactNode => (
    <Choice
      bare
      label={`Field of ${words.sources[side]}`}
      options={[...words.fields[side].keys()]}
      part={{ ...at(rule, side), value, set: onChange }}
    />
  );
  return (
    <div className="stack tight">
      {ours.map((name, place) => (
        <div key={place} className="field-pair">
          {box('master', name, (next) => setOurs(place, next))}
          {box('matcher', theirs[place], (next = '') => set(ours, theirs.toSpliced(place, 1, next)))}
          {place === 0 ? (
            <IconButton compact icon={Plus} label="Add a field" onClick={() => set([...ours, ''], [...theirs, ''])} />
          ) : (
            <Remove what="the field" part={{ set: () => set(ours.toSpliced(place, 1), theirs.toSpliced(place, 1)) }} />
          )}
        </div>
      ))}
    </div>
  );
}

function FilterTerms({ rule, words }: Props): ReactNode {
  const [field, ...rest] = String(rule.value.value ?? '').split('=');
  const values = rest.join('=');
  const set = (name = '', texts = ''): void => at(rule, 'value').set(`${name}=${texts}`);
  const fields = words.fields[rule.value.function === 'filter_master_data' ? 'master' : 'matcher'];
  return (
    <div className="field-pair">
      <Choice
        bare
        label="Field"
        options={[...fields.keys()]}
        part={{ value: field, set: (name) => set(name, values) }}
      />
      <TextBox
        bare
        label="Values"
        placeholder="One, or several with commas"
        part={{ value: values, set: (texts) => set(field, texts) }}
      />
    </div>
  );
}

function RuleRow({ rule, words, category }: Props & { category: Category }): ReactNode {
  const { function: name, required } = rule.value;
  const builtIn = BUILT_IN.get(name);
  const options = [
    ...[...BUILT_IN].filter(([, own]) => own.category === category).map(([value, { label }]) => ({ value, label })),
    ...words.functions.filter(([, own]) => own === category).map(([value]) => ({ value, label: `${value} (custom)` })),
  ];
  const choose = (next = name): void => rule.set(newRule(next, words, rule.value));
  return (
    <div className="rule-row" role="group" aria-label={builtIn?.label ?? name}>
      <Choice bare label="Function" options={options} part={{ ...at(rule, 'function'), set: choose }} />
      {builtIn?.category === 'pre' ? (
        <FilterTerms rule={rule} words={words} />
      ) : (
        <FieldPairs rule={rule} words={words} />
      )}
      <div className="stack tight">
        {name === 'string_map' && (
          <Choice bare label="Mapping" blank="No mapping" options={words.mappings} part={at(rule, 'mapping')} />
        )}
        {(!builtIn || builtIn.value) && (
          <TextBox bare label="Value" placeholder={builtIn?.value ?? 'Value'} part={at(rule, 'value')} />
        )}
      </div>
      <span title="A row for which a required rule finds nothing is unmatched. Otherwise it is partial.">
        {category === 'rule' && (
          <Checkbox label="Required" checked={required ?? name !== 'string_map'} onChange={at(rule, 'required').set} />
        )}
      </span>
      <Remove what={`the ${NOUNS[category]}`} part={rule} />
    </div>
  );
}

/** Filters, a pass's rules, or post-rules. Custom functions stand in the same lists as the built-in ones. */
export function RuleList(props: { rules: Part<Rule[] | undefined>; words: Vocabulary; category: Category }): ReactNode {
  const { rules, words, category } = props;
  const [first] = [...BUILT_IN].find(([, own]) => own.category === category) ?? [''];
  return (
    <div className="stack tight">
      {itemsOf(rules).map((rule, place) => (
        <div key={place} className="stack tight">
          <RuleRow rule={rule} words={words} category={category} />
          <FaultOf part={rule} />
          {category === 'post' && (
            <details className="nested" open={Boolean(rule.value.rules?.length)}>
              <summary>Rules for each leg. With none, the last pass's rules hold.</summary>
              <RuleList
                category="rule"
                words={words}
                rules={{ ...at(rule, 'rules'), set: (own) => at(rule, 'rules').set(own?.length ? own : undefined) }}
              />
            </details>
          )}
        </div>
      ))}
      <FaultOf part={rules} />
      <div>
        <Add what={`a ${NOUNS[category]}`} onClick={() => rules.set([...(rules.value ?? []), newRule(first, words)])} />
      </div>
    </div>
  );
}
