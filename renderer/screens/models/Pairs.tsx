import { Plus } from 'lucide-react';
import { useState, type ClipboardEvent, type ReactNode } from 'react';
import { showNumber } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { Input, SearchInput } from '../../parts/inputs.tsx';
import { Remove } from './boxes.tsx';
import { FaultOf } from './faults.tsx';
import { entriesOf, type Part } from './part.ts';

const MOST_SHOWN = 50;

interface Props<Value> {
  part: Part<Record<string, Value | string> | undefined>;
  /** What the two columns hold. */
  titles: [string, string];
}

/** A table from texts to texts. Two columns pasted from a spreadsheet add all their rows. */
export function Pairs<Value>({ part, titles: [keyTitle, valueTitle] }: Props<Value>): ReactNode {
  const [key, setKey] = useState('');
  const [value, setValue] = useState('');
  const [search, setSearch] = useState('');
  const all = entriesOf(part);
  const found = all.filter(([name, own]) => `${name} ${own.value}`.toLowerCase().includes(search.toLowerCase()));
  function add(rows: string[][]): void {
    const whole = rows.map((cells) => cells.map((cell) => cell.trim())).filter(([from, to]) => from && to);
    part.set({ ...part.value, ...Object.fromEntries(whole) });
    setKey('');
    setValue('');
  }
  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text');
    if (!text.includes('\t')) return;
    event.preventDefault();
    add(text.split('\n').map((line) => line.split('\t')));
  }
  return (
    <div className="stack tight">
      {(all.length > MOST_SHOWN || search) && <SearchInput hotkey={false} value={search} onChange={setSearch} />}
      {found.slice(0, MOST_SHOWN).map(([name, own]) => (
        <div key={name} className="pair-row">
          <span className="words">{name}</span>
          <Input aria-label={`${valueTitle} of ${name}`} value={String(own.value)} onChange={own.set} />
          <Remove what={name} part={own} />
        </div>
      ))}
      {found.length > MOST_SHOWN && <p className="muted small">And {showNumber(found.length - MOST_SHOWN)} more.</p>}
      <FaultOf part={part} />
      <form
        className="pair-row"
        onBlur={({ currentTarget, relatedTarget }) => {
          if (!currentTarget.contains(relatedTarget) && key.trim() && value.trim()) add([[key, value]]);
        }}
        onSubmit={(event) => {
          event.preventDefault();
          add([[key, value]]);
          event.currentTarget.querySelector('input')?.focus();
        }}
      >
        <Input aria-label={keyTitle} placeholder={keyTitle} value={key} onChange={setKey} onPaste={paste} />
        <Input aria-label={valueTitle} placeholder={valueTitle} value={value} onChange={setValue} />
        <Button type="submit" compact icon={Plus} disabled={key.trim() === '' || value.trim() === ''}>
          Add
        </Button>
      </form>
    </div>
  );
}
