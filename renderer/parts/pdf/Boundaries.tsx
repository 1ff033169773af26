import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { shareOf } from './PdfPage.tsx';

interface Props {
  cuts: readonly number[];
  /** Of the page, in points. */
  width: number;
  onChange(cuts: number[]): void;
}

const STEPS: Record<string, number | undefined> = { ArrowLeft: -2, ArrowRight: 2 };

/** The boundaries between columns, over the page. Each is dragged or moved by the arrows, and removed by Delete. */
export function Boundaries({ cuts, width, onChange }: Props): ReactNode {
  const [dragged, setDragged] = useState<{ index: number; place: number }>();
  const within = (place: number): number => Math.round(Math.min(Math.max(place, 0), width));
  function drag({ currentTarget, clientX, pointerId }: PointerEvent<HTMLElement>, index: number): void {
    const page = currentTarget.parentElement?.getBoundingClientRect();
    if (page && currentTarget.hasPointerCapture(pointerId))
      setDragged({ index, place: within(((clientX - page.left) / page.width) * width) });
  }
  function drop(): void {
    if (dragged) onChange(cuts.with(dragged.index, dragged.place));
    setDragged(undefined);
  }
  function press(event: KeyboardEvent, index: number): void {
    const step = STEPS[event.key];
    if (step) onChange(cuts.with(index, within(cuts[index] + step * (event.shiftKey ? 10 : 1))));
    else if (event.key === 'Delete' || event.key === 'Backspace') onChange(cuts.toSpliced(index, 1));
    else return;
    event.preventDefault();
  }
  return cuts.map((cut, index) => (
    <div
      key={index}
      className="pdf-boundary"
      role="slider"
      tabIndex={0}
      title="Drag to move. Double-click, or press Delete, to remove."
      aria-label={`Column boundary ${index + 1}`}
      aria-valuenow={Math.round(cut)}
      aria-valuemin={0}
      aria-valuemax={Math.round(width)}
      style={{ left: shareOf(dragged?.index === index ? dragged.place : cut, width) }}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={(event) => drag(event, index)}
      onPointerUp={drop}
      onDoubleClick={() => onChange(cuts.toSpliced(index, 1))}
      onKeyDown={(event) => press(event, index)}
    />
  ));
}
