import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../parts/Button.tsx';
import { Card } from '../../../parts/layout.tsx';
import { Menu } from '../../../parts/Menu.tsx';
import { Add, Choice, Remove, TextBox } from '../boxes.tsx';
import { Flag, Ticks } from '../choices.tsx';
import { FaultOf } from '../faults.tsx';
import { FormulaBox } from '../formula/FormulaBox.tsx';
import { at, entriesOf, itemsOf, needed, type Part } from '../part.ts';
import { namesOfType, type Calculation, type Fields } from '../shapes.ts';

type Input = Calculation['inputs'][string];

function InputCard(props: { name: string; input: Part<Input>; fields: Fields; others: string[] }): ReactNode {
  const { name, input, fields, others } = props;
  const [dates, codes] = [namesOfType(fields, 'date'), namesOfType(fields, 'code', 'text')];
  const [follows, checks] = [at(input, 'follows'), at(input, 'checks')];
  const actions = (
    <>
      <Add
        what="a check"
        onClick={() => checks.set([...(checks.value ?? []), { holds: '', otherwise: 'it fails a check' }])}
      />
      <Remove what={`the input ${name}`} part={input} />
    </>
  );
  return (
    <Card title={name} actions={actions}>
      <div className="boxes">
        <Choice label="Day, or first day" options={dates} part={at(input, 'day')} />
        <Choice label="Last day" blank="The same" options={dates} part={at(input, 'lastDay')} />
        <Choice label="Hour" blank="Each hour" options={namesOfType(fields, 'hour')} part={at(input, 'hour')} />
        <Choice
          label="Interval of the hour"
          blank="None"
          options={namesOfType(fields, 'decimal')}
          part={at(input, 'interval')}
        />
        <Choice label="Or a piece of the hour" blank="None" options={[...fields.keys()]} part={at(input, 'piece')} />
        <Choice label="Block" blank="None" options={codes} part={at(input, 'block')} />
        <Choice label="Calendar" blank="The usual one" options={codes} part={at(input, 'calendar')} />
        <Choice<string>
          label="Needs a row for each of"
          blank="Nothing"
          options={others}
          part={{
            ...at(follows, 'input'),
            set: (next) => follows.set(next === undefined ? next : { ...follows.value, input: next }),
          }}
        />
      </div>
      {follows.value && (
        <FormulaBox
          label={`Only for the rows of ${follows.value.input} where`}
          placeholder="Every row"
          site={{ kind: 'row', sources: [follows.value.input], isTest: true }}
          part={at(follows, 'where')}
        />
      )}
      <FormulaBox
        label="Leave out the rows where"
        placeholder="None"
        site={{ kind: 'row', sources: [name], isTest: true }}
        part={at(input, 'skip')}
      />
      <Ticks label="What tells one hour's rows apart" options={codes} part={at(input, 'keys')} />
      <Flag label="Its days give the period" part={at(input, 'setsPeriod')} />
      {itemsOf(checks).map((check, place) => (
        <div key={place} className="check-row" role="group" aria-label={`Check ${place + 1}`}>
          <FormulaBox
            label="A row must pass"
            site={{ kind: 'row', sources: [name], isTest: true }}
            part={needed(at(check, 'holds'))}
          />
          <TextBox label="Or it is invalid, because" part={at(check, 'otherwise')} />
          <Remove what={`check ${place + 1}`} part={check} />
        </div>
      ))}
      <FaultOf part={input} />
    </Card>
  );
}

interface Props {
  calculation: Part<Calculation>;
  /** Those that could be inputs. */
  sources: string[];
  fieldsOf: (source: string) => Fields;
}

export function Inputs({ calculation, sources, fieldsOf }: Props): ReactNode {
  const all = at(calculation, 'inputs');
  const names = Object.keys(calculation.value.inputs);
  const unused = sources.filter((source) => !names.includes(source));
  function add(source: string): void {
    const [day = '', hour] = (['date', 'hour'] as const).map((type) => namesOfType(fieldsOf(source), type).at(0));
    at(all, source).set({ day, hour });
  }
  return (
    <>
      <div className="row">
        <p className="muted grow">
          An input is a source whose rows are spread over their hours. Add the source under Sources first.
        </p>
        <Menu items={unused.map((source) => ({ title: source, run: () => add(source) }))}>
          <Button compact variant="ghost" icon={Plus} disabled={unused.length === 0}>
            Add an input
          </Button>
        </Menu>
      </div>
      {entriesOf<Input>(all).map(([name, input]) => (
        <InputCard
          key={name}
          {...{ name, input }}
          fields={fieldsOf(name)}
          others={names.filter((other) => other !== name)}
        />
      ))}
    </>
  );
}
