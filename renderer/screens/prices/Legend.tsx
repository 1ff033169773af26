import type { ReactNode } from 'react';
import type { HeatMap, MapCell } from '../../../core/prices/heat-map.ts';
import { showMoney, showNumber } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { useHotkey } from '../../parts/hotkeys.ts';
import { MARKS, shortPrice, type Cursor } from './cells.ts';

interface Props {
  map: HeatMap;
  cursor: Cursor | undefined;
  onCursor(cursor: Cursor): void;
}

/** The map's figures and its key. Each mark's count leads to the next cell that has it. */
export function Legend({ map, cursor, onCursor }: Props): ReactNode {
  function goToNext(wanted: (cell: MapCell) => boolean): void {
    const places = map.days.flatMap(({ date, cells }) =>
      cells.flatMap((cell, index) => (wanted(cell) ? [{ day: date, hour: index + 1 }] : [])),
    );
    const isAfter = ({ day, hour }: Cursor): boolean =>
      !cursor || day > cursor.day || (day === cursor.day && hour > cursor.hour);
    if (places.length === 0) return;
    onCursor(places.find(isAfter) ?? places[0]);
    // So that the arrows go on from there.
    document.querySelector<HTMLElement>('.heat-map table')?.focus({ preventScroll: true });
  }
  useHotkey('n', () => goToNext((cell) => MARKS.some(({ has }) => has(cell))));
  const figures = { Mean: map.mean, Low: map.lowest, High: map.highest };
  return (
    <div className="toolbar price-legend">
      {map.mean === '' && <span className="muted">No prices on these days. Choose others above.</span>}
      {map.mean !== '' && (
        <>
          {Object.entries(figures).map(([name, price]) => (
            <span key={name}>
              <span className="muted">{name}</span> <strong className="num">{showMoney(price)}</strong>
            </span>
          ))}
          <span className="row tight muted small" aria-hidden>
            {shortPrice(map.scale.low)}
            <span className="price-scale" data-diverging={map.scale.low.startsWith('-')} />
            {shortPrice(map.scale.high)} $/MWh
          </span>
        </>
      )}
      <span className="row tight grow price-marks">
        {MARKS.map(({ count, name, sign, has }) => (
          <Button
            key={name}
            compact
            variant="ghost"
            title="Go to the next one"
            disabled={map.counts[count] === 0}
            onClick={() => goToNext(has)}
          >
            <span className="price-key" data-mark={name} aria-hidden>
              {sign}
            </span>
            {name} {showNumber(map.counts[count])}
          </Button>
        ))}
      </span>
    </div>
  );
}
