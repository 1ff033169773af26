import { memo, useEffect, useId, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import type { HeatMap as MapData, MapCell, MapDay } from '../../../core/prices/heat-map.ts';
import { showDate } from '../../../core/base/values/display.ts';
import { MARKS, shortPrice, type Cursor } from './cells.ts';

const STEPS: Record<string, [days: number, hours: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-7, 0],
  PageDown: [7, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const within = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

function Cell({ cell, id, onClick }: { cell: MapCell; id: string | undefined; onClick(): void }): ReactNode {
  const marks = MARKS.filter(({ has }) => has(cell));
  const said = [cell.price, ...marks.map(({ name }) => name)].filter(Boolean).join(', ') || 'No such hour';
  const signs = marks.map(({ sign }) => sign).join('');
  return (
    <td
      id={id}
      title={said}
      aria-description={marks.map(({ name }) => name).join(', ') || undefined}
      aria-selected={id !== undefined}
      data-mark={marks.map(({ name }) => name).join(' ')}
      data-tint={cell.price === '' ? undefined : cell.shade < 0 ? 'below' : 'above'}
      style={{ '--shade': Math.abs(cell.shade) } as CSSProperties}
      onClick={onClick}
    >
      {shortPrice(cell.price) || signs}
    </td>
  );
}

interface RowProps {
  day: MapDay;
  hours: number;
  /** Set in the cursor's row. */
  chosenHour: number | undefined;
  cursorId: string;
  onCursor(cursor: Cursor): void;
}

const Row = memo(({ day, hours, chosenHour, cursorId, onCursor }: RowProps) => (
  <tr>
    <th scope="row" title={`${day.hours} hours`}>
      {day.date} <span className="muted">{day.hours === 24 ? showDate(day.date).slice(0, 2) : `${day.hours}h`}</span>
    </th>
    {day.cells.slice(0, hours).map((cell, index) => (
      <Cell
        key={index}
        cell={cell}
        id={index + 1 === chosenHour ? cursorId : undefined}
        onClick={() => onCursor({ day: day.date, hour: index + 1 })}
      />
    ))}
    <td className="mean" title={day.mean}>
      {shortPrice(day.mean)}
    </td>
  </tr>
));

interface Props {
  label: string;
  map: MapData;
  cursor: Cursor | undefined;
  onCursor(cursor: Cursor): void;
}

/** A row for each day and a column for each ordinal hour. It is one tab stop, and the arrows move its cursor. */
export function HeatMap({ label, map: { days }, cursor, onCursor }: Props): ReactNode {
  const cursorId = useId();
  const hours = days.some(({ cells }) => cells[24].state !== 'none') ? 25 : 24;
  useEffect(() => {
    document.getElementById(cursorId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });

  function move(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    if (!cursor) return onCursor({ day: days[0].date, hour: 1 });
    const row = within(days.findIndex(({ date }) => date === cursor.day) + step[0], 0, days.length - 1);
    onCursor({ day: days[row].date, hour: within(cursor.hour + step[1], 1, hours) });
  }

  return (
    <div className="grow scroll heat-map">
      <table role="grid" aria-label={label} aria-activedescendant={cursor && cursorId} tabIndex={0} onKeyDown={move}>
        <thead>
          <tr>
            <th scope="col">Day and hour</th>
            {Array.from({ length: hours }, (_, index) => (
              <th key={index} scope="col">
                {index + 1}
              </th>
            ))}
            <th scope="col">Mean</th>
          </tr>
        </thead>
        <tbody>
          {days.map((day) => (
            <Row
              key={day.date}
              {...{ day, hours, cursorId, onCursor }}
              chosenHour={day.date === cursor?.day ? cursor.hour : undefined}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
