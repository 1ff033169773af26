import { useState, type FormEvent, type ReactNode } from 'react';
import { Button } from '../Button.tsx';
import { Checkbox, Input, Select } from '../inputs.tsx';
import { useGrid } from './context.ts';
import type { Filter, ShownColumn } from './types.ts';
import { fullTitle, isNumeric, testName } from './wording.ts';

type Test = Filter['test'];

const ORDERED: Test[] = ['is', 'isNot', 'above', 'atLeast', 'below', 'atMost', 'between', 'blank', 'notBlank'];
const TEXTUAL: Test[] = ['contains', 'notContains', 'is', 'isNot', 'startsWith', 'blank', 'notBlank'];
const LISTED: Test[] = ['is', 'isNot', 'blank', 'notBlank'];

const testsFor = ({ type, choices }: ShownColumn): Test[] =>
  choices ? LISTED : type === 'text' || type === 'contract' ? TEXTUAL : ORDERED;

const valueCount = (test: Test): number => (test === 'between' ? 2 : test === 'blank' || test === 'notBlank' ? 0 : 1);

/** Sets or clears one column's filter, and its sort by size. */
export function FilterForm({ column, onDone }: { column: ShownColumn; onDone(): void }): ReactNode {
  const { view, setView } = useGrid();
  const current = view.filters.find((filter) => filter.column === column.id);
  const [draft, setDraft] = useState<Filter>(current ?? { column: column.id, test: testsFor(column)[0], values: [] });
  const { test, values } = draft;
  const choices =
    test === 'is' || test === 'isNot'
      ? (column.choices ?? (current && current.values.length > 1 && current.test === test ? current.values : undefined))
      : undefined;
  const typed = Array.from({ length: choices ? 0 : valueCount(test) }, (_, place) => values[place] ?? '');

  function finish(filters: Filter[], sort = view.sort): void {
    setView({ ...view, sort, filters: [...view.filters.filter((filter) => filter !== current), ...filters] });
    onDone();
  }

  /** The filter as typed, or none if nothing is. */
  function drafted(): Filter[] {
    const given = choices ? values : typed.map((value) => value.trim());
    const isBlank = valueCount(test) > 0 && given.every((value) => !choices && value === '');
    return isBlank ? [] : [{ ...draft, values: given }];
  }

  function apply(event: FormEvent): void {
    event.preventDefault();
    event.stopPropagation();
    finish(drafted());
  }

  return (
    <form className="stack grid-filter-form" onSubmit={apply}>
      <Select
        aria-label={`Test of ${fullTitle(column)}`}
        value={test}
        options={[...new Set([...testsFor(column), test])].map((value) => ({ value, label: testName(value, column) }))}
        onChange={(next) => setDraft({ ...draft, test: next })}
      />
      {typed.map((value, place) => (
        <Input
          key={place}
          autoFocus={place === 0}
          required={test === 'between'}
          aria-label={place === 0 ? 'Value' : 'Upper value'}
          type={column.type === 'date' ? 'date' : 'text'}
          value={value}
          onChange={(next) => setDraft({ ...draft, values: typed.with(place, next) })}
        />
      ))}
      {choices && (
        <div className="stack tight grid-choices">
          {choices.map((choice) => (
            <Checkbox
              key={choice}
              label={column.text?.(choice) || choice || 'blank'}
              checked={values.includes(choice)}
              onChange={(on) =>
                setDraft({ ...draft, values: on ? [...values, choice] : values.filter((value) => value !== choice) })
              }
            />
          ))}
        </div>
      )}
      {isNumeric(column) && typed.length > 0 && (
        <Checkbox
          label="Ignore the sign"
          checked={draft.absolute ?? false}
          onChange={(absolute) => setDraft({ ...draft, absolute })}
        />
      )}
      <div className="row">
        {isNumeric(column) && (
          <Button
            variant="ghost"
            compact
            title="Sort by size, sign aside"
            onClick={({ currentTarget: { form } }) =>
              (drafted().length === 0 || form?.reportValidity()) &&
              finish(drafted(), [{ column: column.id, descending: true, absolute: true }])
            }
          >
            Largest first
          </Button>
        )}
        <span className="grow" />
        <Button disabled={!current} onClick={() => finish([])}>
          Clear
        </Button>
        <Button type="submit" variant="primary">
          Apply
        </Button>
      </div>
    </form>
  );
}
