import type { ReactNode } from 'react';
import type { BlockJson, CalendarJson } from '../../../../core/engine/calendars/schema.ts';
import type { ModelLanguage } from '../../../../core/recon/trials/language.ts';
import type { ModelJson } from '../../../../core/engine/models/schema.ts';
import { Card } from '../../../parts/layout.tsx';
import { AddNamed, Choice, ListBox, Remove } from '../boxes.tsx';
import { Ticks, TIME_ZONES, WEEKDAYS, WholeChoice, wholesFrom } from '../choices.tsx';
import { FaultOf } from '../faults.tsx';
import { at, entriesOf, type Part } from '../part.ts';
import { Holidays } from './Holidays.tsx';

const HOURS = wholesFrom(1, 24);
const HOUR_SETS = [
  { value: 'peak', label: 'The peak hours' },
  { value: 'night', label: 'The night hours' },
  { value: 'all', label: 'All hours' },
  { value: 'none', label: 'No hours' },
  { value: 'once', label: 'One unit for the day' },
  { value: 'some', label: 'Hours that I tick' },
];

function Calendar({ calendar, holidays }: { calendar: Part<CalendarJson>; holidays: string[] }): ReactNode {
  const hours = at(calendar, 'peakHours');
  const [first, last] = calendar.value.peakHours;
  return (
    <div className="boxes">
      <Choice label="Time zone" options={TIME_ZONES} part={at(calendar, 'timezone')} />
      <WholeChoice<number>
        label="First peak hour ending"
        options={HOURS}
        part={{ value: first, set: (next = first) => hours.set([next, last]) }}
      />
      <WholeChoice<number>
        label="Last peak hour ending"
        options={HOURS}
        part={{ ...hours, value: last, set: (next = last) => hours.set([first, next]) }}
      />
      <Choice label="Peak days: Monday to" options={WEEKDAYS} part={at(calendar, 'lastPeakDay')} />
      <Choice label="Holidays" blank="None" options={holidays} part={at(calendar, 'holidays')} />
    </div>
  );
}

function Block({ block }: { block: Part<BlockJson> }): ReactNode {
  const days = [
    ['On peak days', at(block, 'peakDays')],
    ['On other days', at(block, 'otherDays')],
  ] as const;
  return (
    <>
      <div className="boxes">
        {days.map(([label, { value, set }]) => (
          <Choice<Extract<typeof value, string> | 'some'>
            key={label}
            label={label}
            options={HOUR_SETS}
            part={{ value: Array.isArray(value) ? 'some' : value, set: (next) => set(next === 'some' ? [] : next) }}
          />
        ))}
        <Choice
          label="Only where peak days end on"
          blank="Any day"
          options={WEEKDAYS}
          part={at(block, 'lastPeakDay')}
        />
        <ListBox label="Other spellings" placeholder="A | B" part={at(block, 'spellings')} />
      </div>
      {days.map(
        ([label, { value, set }]) =>
          Array.isArray(value) && (
            <Ticks
              key={label}
              label={`${label}, the hours ending`}
              options={HOURS}
              part={{ value: value.map(String), set: (next = []) => set(next.map(Number).toSorted((a, b) => a - b)) }}
            />
          ),
      )}
    </>
  );
}

interface ListProps<Item> {
  title: string;
  what: string;
  own: Part<Record<string, Item> | undefined>;
  /** One that is added starts as a copy of the built-in one of its name, or else as `start`. */
  known: Record<string, Item>;
  start: Item;
  children: (item: Part<Item>) => ReactNode;
}

function Additions<Item>({ title, what, own, known, start, children }: ListProps<Item>): ReactNode {
  const items = entriesOf(own);
  const add = (name: string): void =>
    at(own, name).set(new Map(Object.entries(known)).get(name.toUpperCase()) ?? start);
  return (
    <Card title={title} actions={<AddNamed what={what} taken={items.map(([name]) => name)} onName={add} />}>
      <p className="muted">
        Built in: {Object.keys(known).join(', ')}. One of yours with the same name takes its place.
      </p>
      {items.map(([name, item]) => (
        <div key={name} className="stack tight model-item" role="group" aria-label={name}>
          <div className="row">
            <strong className="grow">{name}</strong>
            <Remove what={name} part={item} />
          </div>
          {children(item)}
          <FaultOf part={item} />
        </div>
      ))}
    </Card>
  );
}

export function CalendarsTab({ model, language }: { model: Part<ModelJson>; language: ModelLanguage }): ReactNode {
  const holidays = Object.keys({ ...language.holidays, ...model.value.holidays });
  return (
    <>
      <Additions
        title="Calendars"
        what="a calendar"
        own={at(model, 'calendars')}
        known={language.calendars}
        start={language.calendars.EAST}
      >
        {(calendar) => <Calendar calendar={calendar} holidays={holidays} />}
      </Additions>
      <Additions
        title="Blocks"
        what="a block"
        own={at(model, 'blocks')}
        known={language.blocks}
        start={{ peakDays: 'peak', otherDays: 'none' }}
      >
        {(block) => <Block block={block} />}
      </Additions>
      <Additions
        title="Holidays"
        what="a list of holidays"
        own={at(model, 'holidays')}
        known={language.holidays}
        start={language.holidays.NERC}
      >
        {(list) => <Holidays list={list} />}
      </Additions>
    </>
  );
}
