import { ChevronRight } from 'lucide-react';
import { Fragment, useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { showMoney } from '../../../core/base/values/display.ts';
import type { DrillFigures, DrillMonth } from '../../../core/recon/drill/figures.ts';
import type { DrillPlace, LineCause } from '../../../core/recon/drill/lines.ts';
import { Link } from '../Button.tsx';
import { Dialog } from '../Dialog.tsx';
import { Loaded } from '../states.tsx';
import { useQuery } from '../use-query.ts';
import { OwnAmount } from './cells.tsx';
import { Bars, HourMap } from './charts.tsx';
import { Nodes, nodeTitle, Times } from './levels.tsx';
import { Terms } from './Terms.tsx';
import type { DrillDepth, Drilled } from './types.ts';
import './drill.css';

interface Props {
  of: Drilled;
  place: DrillPlace & { cause?: LineCause };
  onClose(): void;
}

function Sums({ figures }: { figures: DrillFigures }): ReactNode {
  const { theirs, difference } = figures;
  return (
    <span className="row drill-sums">
      <span className="muted">Ours</span> <OwnAmount {...figures} />
      {theirs !== null && (
        <>
          <span className="muted">Theirs</span> {showMoney(theirs)}
        </>
      )}
      {difference !== null && (
        <>
          <span className="muted">Difference</span> <strong>{showMoney(difference, { signed: true })}</strong>
        </>
      )}
    </span>
  );
}

function Steps({ of, place, month }: Omit<Props, 'onClose'> & { month: DrillMonth }): ReactNode {
  const marked = place.cause?.marked;
  const start = { day: place.grain === 'month' ? undefined : place.day, hour: place.hour || undefined };
  const [{ depth, left }, setWay] = useState<{ depth: DrillDepth; left: DrillDepth }>({ depth: start, left: {} });
  const go = (next: DrillDepth): void => setWay({ depth: next, left: {} });
  const { day, hour, node } = depth;
  const ofDay = month.days.find((one) => one.day === day);
  const hours = ofDay?.hours ?? [];
  const figures = day === undefined ? month : hour === undefined ? ofDay : hours.find((one) => one.hour === hour);
  const markedHour = marked && marked.day === day ? marked.hour : undefined;
  const trail: [string, DrillDepth][] = [[place.month.slice(0, 7), {}]];
  if (day !== undefined) trail.push([day, { day }]);
  if (hour !== undefined) trail.push([`Hour ${hour}`, { day, hour }]);
  if (node !== undefined) trail.push([nodeTitle(node), depth]);
  const onKey = useEffectEvent(({ key }: KeyboardEvent) => {
    const above = trail.at(-2);
    if (above && (key === 'Backspace' || key === 'ArrowLeft')) setWay({ depth: above[1], left: depth });
  });
  // A step with no rows has nothing to hold the focus.
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);

  const at = day !== undefined && hour !== undefined ? { of, line: place.line, day, hour } : undefined;
  const list = at ? (
    <Nodes
      at={at}
      cause={markedHour === hour ? marked?.node : undefined}
      left={left.node}
      onOpen={(one) => go({ ...depth, node: one })}
    />
  ) : day !== undefined ? (
    <Times
      title="Hour"
      rows={hours}
      nameOf={(one) => String(one.hour)}
      cause={markedHour?.toString()}
      left={left.hour?.toString()}
      onOpen={(one) => go({ day, hour: one.hour })}
    />
  ) : (
    <Times
      title="Day"
      rows={month.days}
      nameOf={(one) => one.day}
      cause={marked?.day}
      left={left.day}
      onOpen={(one) => go({ day: one.day })}
    />
  );
  const bars =
    day === undefined ? (
      <Bars
        by="day"
        rows={month.days}
        names={month.days.map((one) => one.day.slice(8))}
        cause={month.days.findIndex((one) => one.day === marked?.day)}
        height={135}
        onOpen={(index) => go({ day: month.days[index].day })}
      />
    ) : (
      <Bars
        by="hour"
        rows={hours}
        names={hours.map((one) => String(one.hour))}
        cause={hours.findIndex((one) => one.hour === markedHour)}
        height={135}
        onOpen={(index) => go({ day, hour: hours[index].hour })}
      />
    );
  return (
    <div className="stack">
      <div className="row">
        <nav className="row grow" aria-label="Drill">
          {trail.map(([name, to], step) => (
            <Fragment key={step}>
              {step > 0 && <ChevronRight />}
              {to === trail.at(-1)?.[1] ? (
                <strong aria-current="location">{name}</strong>
              ) : (
                <Link onClick={() => setWay({ depth: to, left: depth })}>{name}</Link>
              )}
            </Fragment>
          ))}
        </nav>
        {figures && node === undefined && <Sums figures={figures} />}
      </div>
      <div className="drill-panes">
        {at && node !== undefined ? (
          <Terms at={at} node={node} />
        ) : (
          <>
            <div className="drill-list" key={`${day} ${hour}`}>
              {list}
            </div>
            <div className="drill-aside stack tight">
              {bars}
              <HourMap days={month.days} marked={marked} onOpen={go} />
            </div>
          </>
        )}
      </div>
      <p className="muted small">
        Enter goes down, and Backspace up. Each {month.round} is rounded once, to the cent; what is inside it is exact.
      </p>
    </div>
  );
}

/** From a calculated line down to each quantity × price. */
export function Drill({ onClose, ...props }: Props): ReactNode {
  const { line, month } = props.place;
  const query = useQuery('drill.month', { of: props.of, line, month }, { once: true });
  const title = [...Object.values(line), query.data?.charges.join(', ')].filter(Boolean).join(' · ');
  return (
    <Dialog title={title} width={1120} onClose={onClose}>
      <div className="drill">
        <Loaded query={query}>{(data) => <Steps {...props} month={data} />}</Loaded>
      </div>
    </Dialog>
  );
}
